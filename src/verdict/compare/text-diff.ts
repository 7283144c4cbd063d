import { diffLines, diffWordsWithSpace } from 'diff';
import type { DiffPart } from '../../model/report.ts';

/** A diff takes time in proportion to the square of the edits; past this it is shown as a replacement. */
const MOST_EDITS = 2000;
const CONTEXT_LINES = 2;

const partsOf = (before: string, now: string, parts: ReturnType<typeof diffLines> | undefined): DiffPart[] =>
  parts?.map(({ added, removed, value }) => ({
    kind: added ? 'added' : removed ? 'removed' : 'same',
    text: value,
  })) ?? [
    { kind: 'removed', text: before },
    { kind: 'added', text: now },
  ];

export const wordDiff = (before: string, now: string): DiffPart[] =>
  partsOf(before, now, diffWordsWithSpace(before, now, { maxEditLength: MOST_EDITS }));

/** For code. Each unchanged stretch is cut down to the lines next to a change. */
export function lineDiff(before: string, now: string): DiffPart[] {
  const ended = (text: string) => text && text.replace(/\n*$/, '\n');
  const parts = partsOf(before, now, diffLines(ended(before), ended(now), { maxEditLength: MOST_EDITS }));
  return parts.map((part, index) => {
    const lines = part.text.split(/(?<=\n)/);
    if (part.kind !== 'same' || lines.length <= 2 * CONTEXT_LINES + 1) return part;
    const [head, tail] = [
      index > 0 ? lines.slice(0, CONTEXT_LINES) : [],
      index < parts.length - 1 ? lines.slice(-CONTEXT_LINES) : [],
    ];
    return { ...part, text: [...head, '…\n', ...tail].join('') };
  });
}
