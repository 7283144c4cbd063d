import type { Baseline, BaselineCheck, BaselineEntry } from '../model/baseline.ts';
import { held } from '../model/check.ts';
import type { Requirement } from '../model/requirement.ts';
import { recordsBeyond } from './acceptance.ts';
import { OUTCOME_RANK, stateOf, STATUS_RANK } from './compare.ts';

function reconcileEntry(sides: [BaselineEntry, BaselineEntry], hash: string | undefined): BaselineEntry {
  const [ours, theirs] = sides;
  const theirRecords = recordsBeyond(theirs.accepted, ours.accepted);
  const fresh = [...recordsBeyond(ours.accepted, theirs.accepted), ...theirRecords];
  const accepted = [...ours.accepted, ...theirRecords];
  const tombstone = sides.find(({ status }) => status === 'removed');
  if (tombstone && hash === undefined) return { ...tombstone, accepted };

  const byStrength = (a: BaselineCheck, b: BaselineCheck) =>
    OUTCOME_RANK[b.outcome] - OUTCOME_RANK[a.outcome] || a.missing.length - b.missing.length;
  const checks = new Map<string, BaselineCheck>();
  for (const check of sides.flatMap((side) => side.checks).sort(byStrength)) {
    const lastAccepted = fresh.findLast((record) => record.check === check.name)?.to;
    if (lastAccepted === 'gone') continue;
    if (!checks.has(check.name) || lastAccepted === stateOf(check)) checks.set(check.name, check);
  }
  const [better, worse] = sides.toSorted((a, b) => STATUS_RANK[b.status] - STATUS_RANK[a.status]) as typeof sides;
  const proven = sides.filter((side) => side.checks.some(({ outcome }) => held(outcome)));
  return {
    id: ours.id,
    status: (fresh.some(({ rule }) => rule !== 'stale') && !tombstone ? worse : better).status,
    // New text counts as accepted only on the word of a side where something held.
    hash: (proven.find((side) => side.hash === hash) ?? proven[0] ?? better).hash,
    was: [...new Set([...ours.was, ...theirs.was])],
    checks: [...checks.values()],
    accepted,
  };
}

/** Joins the sides of a merge conflict. The stronger claim wins, unless a side recorded a reason for the weaker. */
export function reconcile([ours, theirs]: [Baseline, Baseline], requirements: Requirement[]): Baseline {
  const hashes = new Map(requirements.map(({ id, hash }) => [id, hash]));
  const baseline = new Map(ours);
  for (const [id, entry] of theirs) {
    const other = ours.get(id);
    baseline.set(id, other ? reconcileEntry([other, entry], hashes.get(id)) : entry);
  }
  // Where one side renamed what the other changed, both IDs are left.
  for (const { id, was } of [...baseline.values()]) {
    for (const former of was) {
      const [entry, other] = [baseline.get(id), baseline.get(former)];
      if (!entry || !other || hashes.has(former)) continue;
      baseline.set(id, reconcileEntry([entry, other], hashes.get(id)));
      baseline.delete(former);
    }
  }
  return baseline;
}
