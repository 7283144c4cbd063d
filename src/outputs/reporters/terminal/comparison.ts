import type { Comparison } from '../../../model/difference.ts';
import { changeItem } from '../formats/markdown.ts';
import { changeLines } from './changes.ts';
import { count, page, type Paint } from '../../wording/layout.ts';
import { markdownText } from '../../wording/markdown-text.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { describeOutcome } from '../../wording/wording.ts';

const describeSide = ({ file, run, summary, headline }: Comparison['old']) =>
  `${file}${run.commit ? ` at ${run.commit.slice(0, 7)}` : ''}: ${describeOutcome(summary, headline)}`;

const total = ({ changes }: Comparison) => (changes.length > 0 ? `${count(changes.length, 'change')}.` : 'No changes.');

/** Every change is listed, since the list is all that the command is for. */
export function renderComparison(comparison: Comparison, paint: Paint): string {
  return page([
    [oneLine(`Old: ${describeSide(comparison.old)}`), oneLine(`New: ${describeSide(comparison.new)}`)],
    comparison.changes.flatMap((change) => changeLines(change, paint)),
    [paint.bold(total(comparison))],
  ]);
}

export function comparisonAsMarkdown(comparison: Comparison): string {
  const items = comparison.changes.flatMap((change) => changeItem(change));
  return page([
    [`## Upheld: ${total(comparison)}`],
    [
      `- **Old** ${markdownText(describeSide(comparison.old))}`,
      `- **New** ${markdownText(describeSide(comparison.new))}`,
    ],
    comparison.diagnostics.map(({ message }) => `> ⚠️ ${markdownText(message)}`),
    items.length > 0 ? ['### Changes', '', ...items] : [],
  ]);
}
