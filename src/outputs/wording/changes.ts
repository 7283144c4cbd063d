import type { ReleaseChange } from '../../model/difference.ts';
import { type Change, CHANGE_KINDS, type DiffPart, type Report } from '../../model/report.ts';
import { someOf } from '../../model/some-of.ts';

const CONTEXT_WORDS = 6;
const MOST_NAMED = 8;

/** The changes in the order that a reviewer should read them. An edit that reaches several is given once. */
export const changesInOrder = ({ changes }: Report): Change[] =>
  changes
    .filter(({ shownWith }) => shownWith === undefined)
    .sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));

/** Shortens each long unchanged stretch to the words next to a change. */
export const withContext = (diff: DiffPart[]): DiffPart[] =>
  diff.map((part, index) => {
    const words = part.text.split(' ');
    if (part.kind !== 'same' || words.length <= 2 * CONTEXT_WORDS + 1) return part;
    const before = index > 0 ? words.slice(0, CONTEXT_WORDS) : [];
    const after = index < diff.length - 1 ? words.slice(-CONTEXT_WORDS) : [];
    return { ...part, text: [...before, '…', ...after].join(' ') };
  });

export const describeReach = ({ also = [] }: ReleaseChange): string[] =>
  also.length > 0 ? [`It also reaches ${someOf(also, MOST_NAMED)}.`] : [];

/** A diff of code, as lines with a sign before each. Prose is compared by the word instead, and gives none. */
export function signedLines({ kind, diff = [] }: ReleaseChange): { kind: DiffPart['kind']; text: string }[] {
  if (kind !== 'check-changed' && kind !== 'config-changed') return [];
  const signs = { same: ' ', removed: '-', added: '+' };
  return diff.flatMap((part) =>
    (part.text ? part.text.replace(/\n$/, '').split('\n') : []).map((line) => ({
      kind: part.kind,
      text: `${signs[part.kind]} ${line}`,
    })),
  );
}

/** White space may be all that changed, as in a code block, so there it is made visible. */
export const diffText = ({ kind, text }: DiffPart): string =>
  kind === 'same' || text.trim() ? text.replace(/\s+/g, ' ') : text.replace(/\n/g, '↵').replace(/\s/g, '·');
