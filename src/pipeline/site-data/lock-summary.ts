import { countOwnStatuses, parseLock } from '../../inputs/lock/lock-format.ts';
import { converted, hasParents } from '../../inputs/lock/older-locks.ts';
import { summarise, type Summary } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { lockedSide } from '../../verdict/baseline/locked.ts';

/** A lock's statuses, each parent's with its children. One with no parents is not parsed, which keeps a history quick. */
export function summariseLock(text: string, present: Requirement[] = []): Summary {
  if (!hasParents(text, present)) return countOwnStatuses(text);
  const { version, ...lock } = parseLock(text);
  const { baseline = lock.baseline } = converted({ ...lock, versions: [version] }, present);
  const applying = [...baseline.values()].filter(({ status }) => status !== 'removed' && status !== 'excluded');
  return summarise(applying.map(({ id }) => ({ status: lockedSide(baseline).statusOf(id) })));
}
