import type { Baseline } from '../../model/baseline.ts';
import { needsReview } from '../../model/report.ts';
import type { Case } from '../case/case.ts';
import type { Difference } from '../compare/difference.ts';
import { recordsSinceBase } from '../baseline/acceptance.ts';
import { lockedSide } from '../baseline/locked.ts';

/** A reason is kept for each change that a reviewer will look at, and for each requirement that was named exactly. */
export function noteReason(
  baseline: Baseline,
  before: Baseline,
  changes: Difference[],
  given: Case,
  reason: string,
): void {
  const noted = new Set([
    ...given.filters,
    ...changes.filter(({ kind, step }) => !step && needsReview(kind) && !kind.startsWith('waiver')).map(({ id }) => id),
  ]);
  const freshRecords = recordsSinceBase(baseline, given);
  for (const requirement of given.requirements.filter(({ id }) => noted.has(id))) {
    const { id } = requirement;
    const [entry, [old]] = [baseline.get(id), lockedSide(before).entriesFor(requirement)];
    if (!entry || entry === before.get(id)) continue;
    const hasReason = entry.accepted.slice(old?.accepted.length).some(({ to }) => to === entry.hash);
    if (hasReason) continue;
    const reworded = !!old && old.hash !== requirement.hash;
    if (!reworded && freshRecords(id).at(-1)?.reason === reason) continue;
    const step = reworded
      ? { rule: 'stale' as const, from: old.hash, to: entry.hash }
      : { rule: 'noted' as const, from: '', to: '' };
    baseline.set(id, { ...entry, accepted: [...entry.accepted, { ...step, date: given.today, reason }] });
  }
}
