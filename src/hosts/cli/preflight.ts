import { preflightProject } from '../../commands/configured-sandbox.ts';
import { renderPreflight } from '../../outputs/reporters/terminal/preflight.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';

export async function run(flags: Flags): Promise<number> {
  const { info, diagnostics } = await preflightProject(runOptions(flags));
  printDiagnostics(diagnostics);
  if (flags.json) printJson(info);
  else print(process.stdout, renderPreflight(info, styleOf(process.stdout)));
  return 0;
}
