import { comparisonAsMarkdown, renderComparison } from '../../release/diff/comparison.ts';
import { parseReporter } from '../../outputs/reporters/reporters.ts';
import { plainJson } from '../../outputs/wording/plain-text.ts';
import { usage } from '../../commands/flags.ts';
import { diffFiles } from '../../release/diff/diff.ts';
import { writeOutput } from '../../platform/output-file.ts';
import type { Flags } from './flags.ts';
import { print, printDiagnostics, styleOf } from './output.ts';

export async function run({ json, reporter = [] }: Flags, [oldFile = '', newFile = '']: string[]): Promise<number> {
  const asked = [...reporter, ...(json ? ['json'] : [])].map(parseReporter);
  const other = asked.find(({ name }) => name !== 'markdown' && name !== 'json');
  if (other) throw usage(`A diff cannot be written as ${other.name}.`, 'Use markdown or json.');
  const onStdout = asked.filter(({ file }) => !file).length;
  if (onStdout > 1) throw usage('Two reports would share standard output.', 'Use --reporter NAME=FILE.');

  const comparison = await diffFiles(oldFile, newFile);
  printDiagnostics(comparison.diagnostics);
  if (onStdout === 0) print(process.stdout, renderComparison(comparison, styleOf(process.stdout)));
  for (const { name, file } of asked) {
    const text = name === 'json' ? plainJson(comparison) : comparisonAsMarkdown(comparison);
    if (file) writeOutput(file, text);
    else print(process.stdout, text);
  }
  return 0;
}
