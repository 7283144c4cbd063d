import { type Change, CHANGE_KINDS, type DiffPart, type Report } from '../model/report.ts';
import { groupBy } from './layout.ts';

const CONTEXT_WORDS = 6;

/** The changes by kind, in the order that a reviewer should read them. */
export function changesByKind({ changes }: Report): [Change['kind'], Change[]][] {
  const groups = groupBy(changes, ({ kind }) => kind);
  return [...groups].sort(([a], [b]) => CHANGE_KINDS.indexOf(a) - CHANGE_KINDS.indexOf(b));
}

/** Whether a kind of change moves the goalposts or lowers the bar. */
export const needsReview = (kind: Change['kind']): boolean => !['renamed', 'added', 'improved'].includes(kind);

/** Shortens each long unchanged stretch to the words next to a change. */
export const withContext = (diff: DiffPart[]): DiffPart[] =>
  diff.map((part, index) => {
    const words = part.text.split(' ');
    if (part.kind !== 'same' || words.length <= 2 * CONTEXT_WORDS + 1) return part;
    const before = index > 0 ? words.slice(0, CONTEXT_WORDS) : [];
    const after = index < diff.length - 1 ? words.slice(-CONTEXT_WORDS) : [];
    return { ...part, text: [...before, '…', ...after].join(' ') };
  });
