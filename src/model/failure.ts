import type { Baseline, BaselineCheck } from './baseline.ts';
import type { BoundResult, CheckResult, EvidencePlace, Failure } from './check.ts';
import { markOf, matchesRedacted } from './lock-form.ts';

/** The label of a failure that is something thrown, and no assertion. */
export const THROWN = 'error';

export type FailureName = Pick<Failure, 'subject' | 'label' | 'item' | 'mark'>;

const NAME_PARTS = ['subject', 'label', 'item'] as const;

/** The same for every form of one failure, hidden or not. Different failures seldom share one, so it can index them. */
export const markOfFailure = ({ subject, label, item, mark }: FailureName): string =>
  mark ?? markOf(JSON.stringify([subject, label, item]));

/** What one run hides, another may show: a shard does not know the secrets that other shards found. */
export function sameFailure(a: FailureName, b: FailureName): boolean {
  if (a.mark === undefined && b.mark === undefined) return NAME_PARTS.every((part) => a[part] === b[part]);
  const agree = (one: string | undefined, other: string | undefined) =>
    one === undefined || other === undefined
      ? one === other
      : matchesRedacted(one, other) || matchesRedacted(other, one);
  return markOfFailure(a) === markOfFailure(b) && NAME_PARTS.every((part) => agree(a[part], b[part]));
}

/** A failure with its name redacted or cut by `show`. If that loses anything, a mark keeps it apart from the others. */
export function shownFailure(failure: Failure, show: (text: string) => string): Failure {
  let shown = failure;
  for (const part of NAME_PARTS) {
    const text = failure[part];
    const safe = text === undefined ? text : show(text);
    if (safe !== text) shown = { ...shown, [part]: safe, mark: markOfFailure(failure) };
  }
  return shown;
}

/** Every line of evidence that a result points at. */
export const evidencePlacesOf = ({ assertions, failures = [], subjects }: CheckResult): EvidencePlace[] => [
  ...[...assertions, ...failures].flatMap(({ at }) => at ?? []),
  ...(subjects?.short ?? []).flatMap(({ file, line }) => (file && line ? { file, line } : [])),
];

/** The words of a failure's name, one of which may be the path of its file. */
export const wordsOf = ({ subject, label, item }: FailureName): string[] =>
  [subject, label, item].join(' ').split(/[\s:,]+/);

/** The words that a lock has in a check's failures and missing items, and that its result no longer has. */
export function lostWords(
  { requirements: [id = ''], ...result }: BoundResult,
  baseline: Baseline | undefined,
): string[] {
  if (!result.failures && result.missing.length === 0) return [];
  const wordsIn = ({ failures = [], missing }: Pick<BaselineCheck, 'failures' | 'missing'>) =>
    [...failures, ...missing.map((label) => ({ label }))].flatMap(wordsOf);
  const locked = baseline?.get(id)?.checks.find(({ name }) => name === result.name);
  const present = new Set(wordsIn(result));
  return locked ? [...new Set(wordsIn(locked))].filter((word) => !present.has(word)) : [];
}
