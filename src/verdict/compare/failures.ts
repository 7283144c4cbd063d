import type { BaselineCheck, LockedFailure } from '../../model/baseline.ts';
import type { CheckResult } from '../../model/check.ts';
import { wordsOf } from '../../model/failure.ts';
import { someOf } from '../../model/some-of.ts';
import { hadFailed, lockedForm } from '../baseline/check-states.ts';
import { type BaseFailures, baseRunOf, compareFailures, type FailureChanges } from '../baseline/known-failures.ts';
import { aboutCheck, type EarlierState, type Found } from './difference.ts';
import type { Pairing } from './pairing.ts';

const SHOWN_FAILURES = 5;

/** How the failures of a check differ from those of its line in the baseline. */
export const failureChanges = (id: string, check: CheckResult, before: BaselineCheck | undefined, base: BaseFailures) =>
  compareFailures(lockedForm(check).failures ?? [], before, base.renamedFiles, baseRunOf(id, check, base));

const failureCount = (count: number, kind = '') => `${count} ${kind}failure${count === 1 ? '' : 's'}`;

const describe = ({ subject, label, item, count }: LockedFailure) =>
  [subject, label, item].filter(Boolean).join(': ') + (count > 1 ? ` (now ${count} times)` : '');

export function describeFresh({ name, stopped }: CheckResult, { fresh, mended }: FailureChanges): string {
  const caveat =
    stopped && mended.length > 0 ? ' It stops at its first failure, so this may have been hidden before.' : '';
  return `"${name}" has ${failureCount(fresh.length, 'new ')}: ${someOf(fresh.map(describe), SHOWN_FAILURES)}.${caveat}`;
}

const describeMended = ({ name }: CheckResult, mended: LockedFailure[]) =>
  `"${name}" has ${failureCount(mended.length)} fewer: ${someOf(
    mended.map((one) => describe({ ...one, count: 1 })),
    SHOWN_FAILURES,
  )}.`;

/** Names the known failures of the checks that now pass, for the difference that tells of their gain. */
export function mendedWhole({ kept }: Pairing): { text: string; check: string } | undefined {
  const mended = kept.filter(([before, check]) => before.failures && check.outcome === 'pass');
  const texts = mended.map(([before, check]) => describeMended(check, before.failures ?? []));
  return mended[0] && { text: texts.join(' '), check: mended[0][1].name };
}

/** What `accept` records freely of checks that still fail: failures that are gone, and old ones under a new name. */
export function failureGains(id: string, { kept }: Pairing, base: EarlierState): Found[] {
  const isOfVanished = (failure: LockedFailure) => wordsOf(failure).some((word) => base.vanishedFiles?.includes(word));
  return kept.flatMap(([before, check]): Found[] => {
    // A check that was blocked, or that crashed, has not shown that anything is mended.
    if (!hadFailed(before) || !check.failures || check.outcome === 'blocked') return [];
    const changes = failureChanges(id, check, before, base);
    if (!changes || changes.fresh.length > 0) return [];
    if (changes.unrecorded > 0) {
      const message = `"${check.name}" has ${failureCount(changes.unrecorded)} that the base had too, but did not get as far as.`;
      return [{ kind: 'check-changed', message, ...aboutCheck(check), gain: `${message} Accept it with --base.` }];
    }
    if (changes.moved > 0 && changes.mended.length === 0) {
      const gain = `"${check.name}" has ${failureCount(changes.moved, 'known ')} in a file that was renamed.`;
      return [{ kind: 'check-changed', message: gain, ...aboutCheck(check), gain, gainedBy: 'files' }];
    }
    const gain = describeMended(check, changes.mended);
    const gainedBy = changes.mended.every(isOfVanished) ? 'files' : undefined;
    return changes.mended.length > 0 ? [{ kind: 'improved', message: gain, ...aboutCheck(check), gain, gainedBy }] : [];
  });
}
