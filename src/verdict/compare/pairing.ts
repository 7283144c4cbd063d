import type { BaselineCheck, BaselineEntry } from '../../model/baseline.ts';
import { type CheckResult, held } from '../../model/check.ts';
import { matchesRedacted } from '../../model/lock-form.ts';
import type { Assessed } from '../status/assess.ts';
import { hadFailed } from '../baseline/check-states.ts';

const MANY_CHECKS = 50;

/** What became of a requirement's locked checks. */
export interface Pairing {
  kept: [BaselineCheck, CheckResult][];
  replaced: [BaselineCheck, CheckResult][];
  gone: BaselineCheck[];
  /** Every new check, those that replace one too. */
  added: CheckResult[];
}

/** The common case, in which there is nothing to compare: it passes by the very checks that are locked, or has none. */
export function isAsLocked({ checks, own }: Assessed, entries: BaselineEntry[]): boolean {
  const [entry] = entries;
  if (!entry) return checks.length === 0;
  if (entries.length > 1 || entry.status !== own.status || entry.checks.length !== checks.length) return false;
  const isLocked = (check: CheckResult) =>
    entry.checks.some(
      ({ name, outcome, signOff }) => name === check.name && outcome === 'pass' && !!signOff === isSignOff(check),
    );
  return checks.length === 0 || (own.status === 'pass' && checks.length < MANY_CHECKS && checks.every(isLocked));
}

const isSignOff = ({ source }: CheckResult) => source === 'sign-off';

/**
 * One new check stands in for one that is gone, so that it cannot hide the loss of several. While a failed test names
 * no requirement, it may be the one that is gone, so no test stands in for another.
 */
export function pairChecks(entries: BaselineEntry[], checks: CheckResult[], hasUnboundFailure: boolean): Pairing {
  const known = entries.flatMap((entry) => entry.checks);
  const byName = new Map(checks.map((check) => [check.name, check]));
  const pairing: Pairing = { kept: [], replaced: [], gone: [], added: [] };
  const lost = known.filter((before) => {
    const now =
      byName.get(before.name) ??
      checks.find(
        ({ name }) =>
          (matchesRedacted(before.name, name) || matchesRedacted(name, before.name)) &&
          !known.some((other) => other.name === name),
      );
    return !(now && isSignOff(now) === !!before.signOff && pairing.kept.push([before, now]));
  });
  const kept = new Set(pairing.kept.map(([, now]) => now));
  pairing.added = checks.filter((check) => !kept.has(check));

  const free = pairing.added.filter((check) => !isSignOff(check) && !(hasUnboundFailure && check.source === 'junit'));
  for (const before of lost.toSorted((a, b) => Number(held(b.outcome)) - Number(held(a.outcome)))) {
    const index = free.findIndex(({ outcome }) => outcome === 'pass' || !held(before.outcome));
    const [heir] = index < 0 || before.signOff || hadFailed(before) ? [] : free.splice(index, 1);
    if (heir) pairing.replaced.push([before, heir]);
    else pairing.gone.push(before);
  }
  return pairing;
}
