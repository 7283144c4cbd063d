import { type Change, CHANGE_KINDS, type DiffPart, type Report } from '../../model/report.ts';
import { groupBy } from '../../model/group-by.ts';
import { number } from './layout.ts';

const CONTEXT_WORDS = 6;
const MOST_NAMED = 8;

/** The changes by kind, in the order that a reviewer should read them. An edit that reaches several is given once. */
export function changesByKind({ changes }: Report): [Change['kind'], Change[]][] {
  const groups = groupBy(
    changes.filter(({ shownWith }) => shownWith === undefined),
    ({ kind }) => kind,
  );
  return [...groups].sort(([a], [b]) => CHANGE_KINDS.indexOf(a) - CHANGE_KINDS.indexOf(b));
}

/** Shortens each long unchanged stretch to the words next to a change. */
export const withContext = (diff: DiffPart[]): DiffPart[] =>
  diff.map((part, index) => {
    const words = part.text.split(' ');
    if (part.kind !== 'same' || words.length <= 2 * CONTEXT_WORDS + 1) return part;
    const before = index > 0 ? words.slice(0, CONTEXT_WORDS) : [];
    const after = index < diff.length - 1 ? words.slice(-CONTEXT_WORDS) : [];
    return { ...part, text: [...before, '…', ...after].join(' ') };
  });

/** What a change says, also where it comes from comparing two reports. */
export type Shown = Omit<Change, 'kind'> & { kind: string };

export function describeReach({ also = [] }: Shown): string[] {
  const more = also.length > MOST_NAMED ? ` and ${number(also.length - MOST_NAMED)} more` : '';
  return also.length > 0 ? [`It also reaches ${also.slice(0, MOST_NAMED).join(', ')}${more}.`] : [];
}

/** A diff of code, as lines with a sign before each. Prose is compared by the word instead, and gives none. */
export function signedLines({ kind, diff = [] }: Shown): { kind: DiffPart['kind']; text: string }[] {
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
