import type { BaselineCheck } from '../../model/baseline.ts';
import { type BoundResult, broke, type CheckResult } from '../../model/check.ts';
import { matchesRedacted } from '../../model/lock-form.ts';
import { OUTCOME_RANK } from '../case/ranks.ts';

/** A denial does not explain away an assertion that failed. */
export const isBlockedFailure = ({ outcome, assertions }: CheckResult): boolean =>
  outcome === 'blocked' && assertions.some(({ passed }) => !passed);

/** The part of a result that is locked. What it lacks counts only where that is what decided its outcome. */
export function lockedForm(check: Omit<BoundResult, 'requirements'>): BaselineCheck {
  const { name, outcome, file, target, source } = check;
  return {
    name,
    outcome,
    file,
    missing: outcome === 'partial' || outcome === 'missing' ? (check.lockedMissing ?? check.missing) : [],
    ...(target !== undefined && { target }),
    ...(source === 'sign-off' && { signOff: true }),
    ...(isBlockedFailure(check) && { failed: true }),
  };
}

export function stateOf({ outcome, missing, failed }: BaselineCheck): string {
  if (failed) return `${outcome}, with a failure`;
  return missing.length > 0 ? `${outcome} (${missing.toSorted().join('; ')})` : outcome;
}

export const hadFailed = ({ outcome, failed }: BaselineCheck): boolean => broke(outcome) || !!failed;

/** Pairs each locked text with one present text, and gives what is left. In a lock, `[redacted]` stands for any text. */
function unmatched(locked: string[], present: string[]): { gone: string[]; fresh: string[] } {
  const fresh = present.filter((item) => !locked.includes(item));
  const gone = locked
    .filter((item) => !present.includes(item))
    .filter((item) => {
      const index = fresh.findIndex((text) => matchesRedacted(item, text));
      return index < 0 || !fresh.splice(index, 1);
    });
  return { gone, fresh };
}

export function newlyMissing(before: BaselineCheck, now: BaselineCheck): string[] {
  if (before.outcome !== 'partial' && before.outcome !== 'missing') return [];
  const { gone, fresh } = unmatched(before.missing, now.missing);
  // Once absent evidence arrives, learning what it lacks is progress.
  return OUTCOME_RANK[now.outcome] > OUTCOME_RANK[before.outcome] && gone.length > 0 ? [] : fresh;
}

export function lacksLess(before: BaselineCheck, now: BaselineCheck): boolean {
  const { gone, fresh } = unmatched(before.missing, now.missing);
  return before.outcome === now.outcome && gone.length > 0 && fresh.length === 0;
}
