import { usage } from '../model/diagnostic.ts';
import { parseReporter } from '../outputs/reporters/reporters.ts';
import { plainJson } from '../outputs/wording/plain-text.ts';
import { writeOutput } from '../platform/output-file.ts';
import { comparisonAsMarkdown } from '../outputs/reporters/terminal/comparison.ts';
import { diffFiles } from '../release/diff/diff.ts';
import { command } from './command.ts';

/** `text` is of the one reporter that names no file, if there is one. */
export const diff = command('diff', async (_options, { select = [], reporter = [] }, outputs) => {
  const asked = reporter.map(parseReporter);
  const other = asked.find(({ name }) => name !== 'markdown' && name !== 'json');
  if (other) throw usage(`A diff cannot be written as ${other.name}.`, 'Use markdown or json.');
  const [shown, second] = asked.filter(({ file }) => !file);
  if (second) throw usage('Two reports would both go to standard output.', 'Use --reporter NAME=FILE.');

  outputs.clearEarlier();
  const [oldFile = '', newFile = ''] = select;
  const comparison = await diffFiles(oldFile, newFile);
  const render = (name: string) => (name === 'json' ? plainJson(comparison) : comparisonAsMarkdown(comparison));
  for (const { name, file } of asked) if (file) writeOutput(file, render(name));
  return { comparison, text: shown && render(shown.name) };
});
