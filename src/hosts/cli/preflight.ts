import { preflight } from '../../commands/preflight.ts';
import { renderPreflight } from '../../outputs/reporters/terminal/preflight.ts';
import type { CliFlags } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';

export async function run(flags: CliFlags): Promise<number> {
  const { info, diagnostics } = await preflight(flags);
  printDiagnostics(diagnostics);
  if (flags.json) printJson(info);
  else print(process.stdout, renderPreflight(info, styleOf(process.stdout)));
  return 0;
}
