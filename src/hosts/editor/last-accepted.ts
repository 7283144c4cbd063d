import type { Baseline } from '../../model/baseline.ts';
import type { Requirement } from '../../model/requirement.ts';
import { lockedSide } from '../../commands/editing.ts';

/** What the baseline says of a requirement, with its children, under its present ID or a former one. */
export function lastAccepted(requirement: Pick<Requirement, 'id' | 'was'>, baseline: Baseline | undefined) {
  const locked = lockedSide(baseline);
  const [entry] = locked.entriesFor(requirement);
  return entry && { entry, status: entry.status === 'excluded' ? entry.status : locked.statusOf(entry.id) };
}
