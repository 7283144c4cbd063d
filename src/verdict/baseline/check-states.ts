import type { BaselineCheck, LockedFailure } from '../../model/baseline.ts';
import { type BoundResult, broke, type CheckResult } from '../../model/check.ts';
import { groupBy } from '../../model/group-by.ts';
import { matchesRedacted } from '../../model/lock-form.ts';
import { OUTCOME_RANK } from '../case/ranks.ts';
import { renamerOf } from './known-failures.ts';

/** A denial does not explain away an assertion that failed. */
export const isBlockedFailure = ({ outcome, assertions }: CheckResult): boolean =>
  outcome === 'blocked' && assertions.some(({ passed }) => !passed);

/** A result that lists no failures, as in an older report, has only its failed assertions to go by. */
function failuresOf({
  failures,
  assertions,
  source,
}: CheckResult): Pick<BaselineCheck, 'failures' | 'unknownFailures'> {
  if (failures) return { failures: failures.map(({ state, at, ...failure }) => failure) };
  const failed = source ? [] : assertions.filter(({ passed }) => !passed);
  if (failed.length === 0) return {};
  const counted = [...groupBy(failed, ({ subject, label }) => JSON.stringify([subject, label])).values()];
  return {
    failures: counted.map((alike): LockedFailure => ({
      subject: alike[0]?.subject,
      label: alike[0]?.label ?? '',
      count: alike.length,
    })),
    unknownFailures: true,
  };
}

/** A blocked check that is judged as if it still did what a baseline says of it. */
export interface StandIn extends CheckResult {
  standsFor?: BaselineCheck;
}

const locksMissing = ({
  outcome,
  failures,
  unknownFailures,
}: Pick<BaselineCheck, 'outcome' | 'failures' | 'unknownFailures'>) =>
  outcome === 'partial' || outcome === 'missing' || (broke(outcome) && !!failures && !unknownFailures);

/** The part of a result that is locked. What it lacks counts where that decided its outcome, and beside known failures. */
export function lockedForm(check: StandIn & Pick<BoundResult, 'lockedMissing'>): BaselineCheck {
  const { name, outcome, file, target, source, standsFor } = check;
  const { failures, unknownFailures } = standsFor ?? failuresOf(check);
  const showsLack = locksMissing({ outcome, failures, unknownFailures });
  return {
    name,
    outcome,
    file,
    missing: showsLack ? (check.lockedMissing ?? check.missing) : [],
    ...(target !== undefined && { target }),
    ...(source === 'sign-off' && { signOff: true }),
    ...(isBlockedFailure(check) && { failed: true }),
    ...(failures && { failures }),
    ...(unknownFailures && { unknownFailures }),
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

/** What a check lacked in a file, it may go on lacking under that file's new name. */
export function newlyMissing(before: BaselineCheck, now: BaselineCheck, renamedFiles?: Map<string, string>): string[] {
  if (!locksMissing(before) || (broke(before.outcome) && !broke(now.outcome))) return [];
  const followed = (item: string) =>
    renamedFiles?.size && !now.missing.includes(item) ? renamerOf(renamedFiles)(item) : item;
  const { gone, fresh } = unmatched(before.missing.map(followed), now.missing);
  // Once absent evidence arrives, learning what it lacks is progress.
  return OUTCOME_RANK[now.outcome] > OUTCOME_RANK[before.outcome] && gone.length > 0 ? [] : fresh;
}

export function lacksLess(before: BaselineCheck, now: BaselineCheck): boolean {
  const { gone, fresh } = unmatched(before.missing, now.missing);
  return before.outcome === now.outcome && gone.length > 0 && fresh.length === 0;
}
