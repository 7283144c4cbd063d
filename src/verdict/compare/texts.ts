import { remembering } from '../../model/remembering.ts';
import type { DiffPart } from '../../model/report.ts';
import type { Passage, Requirement } from '../../model/requirement.ts';
import type { Found } from './difference.ts';
import { wordDiff } from './text-diff.ts';

const BINDING = /\b(MUST|SHALL|REQUIRED)\b/g;
const OPTIONAL = /\b(SHOULD|MAY|RECOMMENDED|OPTIONAL)\b/i;
const LEVELS = [undefined, 'should', 'may'];

const bindingWords = (text = '') => text.match(BINDING)?.length ?? 0;

export function weakening(before: Requirement, now: Requirement, diff: DiffPart[]): string | undefined {
  const softened = diff.some(({ kind, text }, index) => {
    const next = diff[index + 1];
    if (kind !== 'removed' || next?.kind !== 'added') return false;
    return bindingWords(text) > bindingWords(next.text) && OPTIONAL.test(next.text);
  });
  const fewer =
    bindingWords(now.text) < bindingWords(before.text) || LEVELS.indexOf(now.level) > LEVELS.indexOf(before.level);
  // The same text has fewer clauses when `clauses` in the config is eased.
  const shorter =
    now.clauses.length < before.clauses.length &&
    (bindingWords(now.text) < before.clauses.length || now.hash === before.hash);
  if (!softened && !fewer && !shorter) return undefined;
  const lost = before.clauses.filter((clause) => !now.clauses.includes(clause));
  return `It demands less. It said: ${lost.map((clause) => `"${clause}"`).join(' ') || `"${before.text}"`}`;
}

const FIELDS = ['title', 'links', 'gap', 'owner', 'action', 'tags', 'refines'] as const;

/** What changed beside its text. */
export function attributeEdit(before: Requirement, now: Requirement): Found | undefined {
  const shown = (value: string | string[] | undefined) =>
    Array.isArray(value) ? value.join(', ') || undefined : value;
  const differs = (name: (typeof FIELDS)[number]) => {
    const [a, b] = [before[name], now[name]].map((value) =>
      shown(Array.isArray(value) && name !== 'links' ? value.toSorted() : value),
    );
    return a !== b;
  };
  const names = FIELDS.filter(differs);
  if (names.length === 0) return undefined;
  const side = (one: Requirement) => names.map((name) => `${name}: ${shown(one[name]) ?? '(none)'}`).join('; ');
  return {
    kind: 'edited',
    message: `Its ${names.join(' and ')} changed.`,
    diff: wordDiff(side(before), side(now)),
  };
}

const textOf = remembering(({ path, text }: Passage) => [path.slice(1).at(-1), text].filter(Boolean).join('\n'));

const unmatched = (own: Passage[] = [], others: Passage[] = []) =>
  own.filter((passage) => textOf(passage) && !others.some((other) => textOf(other) === textOf(passage)));

/** What changed in the prose around a requirement. A section that only moved has not changed. */
export function contextEdits(before: Requirement, now: Requirement): Found[] {
  const [gone, fresh] = [unmatched(before.context, now.context), unmatched(now.context, before.context)];
  if (!gone.some(({ text }) => text) && !fresh.some(({ text }) => text) && gone.length !== fresh.length) return [];
  return Array.from({ length: Math.max(gone.length, fresh.length) }, (_, index) => {
    const [old, present] = [gone[index], fresh[index]];
    const [from, to] = [old ? textOf(old) : '', present ? textOf(present) : ''];
    const place = (present ?? old)?.path.join(' › ');
    const edit = { key: [place, from, to].join('\0'), diff: () => wordDiff(from, to) };
    return { kind: 'context', message: `The prose around it changed, in ${place}.`, edit };
  });
}
