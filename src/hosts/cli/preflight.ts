import { preflight } from '../../commands/preflight.ts';
import { renderPreflight } from '../../outputs/reporters/terminal/preflight.ts';
import type { CliFlags } from './flags.ts';
import { printDiagnostics, printResult } from './output.ts';

export async function run(flags: CliFlags): Promise<number> {
  const { info, diagnostics } = await preflight(flags);
  printDiagnostics(diagnostics);
  printResult(flags, info, renderPreflight);
  return 0;
}
