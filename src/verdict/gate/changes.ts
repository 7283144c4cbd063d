import { type Change, needsReview } from '../../model/report.ts';
import { recordsSinceBase } from '../baseline/acceptance.ts';
import type { Case } from '../case/case.ts';
import type { Difference } from '../compare/difference.ts';
import { listing } from '../compare/listing.ts';
import type { Examined } from './findings.ts';

/** Gives each difference that the gate does not object to the reasons that this change recorded for its requirement. */
function withNotes(differences: Difference[], given: Case): Difference[] {
  if (!given.base || !given.baseline) return differences;
  const recordsOf = recordsSinceBase(given.baseline, given);
  // While a step down stands, a reason beside it could be taken for its excuse.
  const unexcused = new Set(differences.filter(({ step, reason }) => step && !reason).map(({ id }) => id));
  return differences.map((difference) => {
    const { id, kind, step, reason } = difference;
    if (step || reason || unexcused.has(id) || kind === 'signed' || kind === 'waiver-removed') return difference;
    const takesAny = needsReview(kind) && kind !== 'reworded';
    const reasons = recordsOf(id)
      .filter(({ rule }) => takesAny || rule === 'noted')
      .map((record) => record.reason);
    return reasons.length > 0 ? { ...difference, reason: [...new Set(reasons)].join('; ') } : difference;
  });
}

/** What changed since the base or, without one, since the lock was last accepted. */
export function changesOf(actual: Examined, ifUnblocked: Examined, given: Case): Change[] {
  if (!given.base && !given.baseline) return [];
  // A check that the environment blocked has not regressed in this change.
  const isFall = ({ kind, step }: Difference) => (step ? !step.environmental : kind === 'regressed');
  const differences = [...ifUnblocked.differences.filter(isFall), ...actual.differences.filter((one) => !isFall(one))];
  // Only two reports differ in the kinds that a report's `changes` lacks.
  return listing(withNotes(differences, given)) as Change[];
}
