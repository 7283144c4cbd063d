import { countOwnStatuses, parseLock } from '../inputs/lock/lock-format.ts';
import { summarise, type Summary } from '../model/report.ts';
import type { Requirement } from '../model/requirement.ts';
import { lockedSide } from '../verdict/baseline/locked.ts';

/**
 * A lock's statuses, each parent's with its children. One with no parents is not parsed, which keeps a history quick.
 * Version 1 names no parents, so there the present requirements do.
 */
export function summariseLock(text: string, present: Requirement[] = []): Summary {
  const lacksParents = text.includes('upheld-lock 1') && present.some(({ refines }) => refines.length > 0);
  if (!lacksParents && !/^\s*refines /m.test(text)) return countOwnStatuses(text);
  const { baseline } = parseLock(text);
  for (const { id, refines, clauses, gap } of lacksParents ? present : []) {
    const entry = baseline.get(id);
    if (entry) entry.refines = refines;
    if (entry?.checks.length === 0 && clauses.length === 0 && gap === undefined) entry.restsOnChildren = true;
  }
  const applying = [...baseline.values()].filter(({ status }) => status !== 'removed' && status !== 'excluded');
  return summarise(applying.map(({ id }) => ({ status: lockedSide(baseline).statusOf(id) })));
}
