import { diff } from '../../commands/diff.ts';
import { renderComparison } from '../../outputs/reporters/terminal/comparison.ts';
import type { CliFlags } from './flags.ts';
import { print, printDiagnostics, styleOf } from './output.ts';

export async function run({ json, reporter = [], ...flags }: CliFlags): Promise<number> {
  const { comparison, text } = await diff({ ...flags, reporter: json ? [...reporter, 'json'] : reporter });
  printDiagnostics(comparison.diagnostics);
  print(process.stdout, text ?? renderComparison(comparison, styleOf(process.stdout)));
  return 0;
}
