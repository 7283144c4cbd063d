import type { Acceptance, Baseline, BaselineCheck, BaselineEntry } from '../../model/baseline.ts';
import { held } from '../../model/check.ts';
import type { Requirement } from '../../model/requirement.ts';
import { recordsBeyond } from './acceptance.ts';
import { OUTCOME_RANK, STATUS_RANK } from '../case/ranks.ts';
import { stateOf } from './check-states.ts';
import { excusedBy, pairFailures, tokenOf } from './known-failures.ts';

/** A failure stays known if both sides know it, or one recorded a reason for it. */
function withJointFailures(check: BaselineCheck, sides: BaselineEntry[], fresh: Acceptance[]): BaselineCheck {
  const [ours, theirs] = sides.map(({ checks }) =>
    checks.find(
      ({ name, target, outcome }) => name === check.name && target === check.target && outcome === check.outcome,
    ),
  );
  if (!ours || !theirs) return check;
  if (ours.unknownFailures || theirs.unknownFailures) return ours.unknownFailures ? theirs : ours;
  if (!ours.failures || !theirs.failures) return check;
  const isExcused = excusedBy(fresh.flatMap((record) => (record.check === check.name && record.excuses) || []));
  const pairs = pairFailures(theirs.failures, ours.failures);
  const paired = new Set(pairs.values());
  const failures = [...ours.failures, ...theirs.failures.filter((one) => !paired.has(one))].flatMap((failure) => {
    const other = pairs.get(failure);
    const [fewer, more] = other && other.count < failure.count ? [other, failure] : [failure, other ?? failure];
    if (isExcused(tokenOf(more))) return more;
    return other ? fewer : [];
  });
  return { ...check, failures };
}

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
    const lastAccepted = fresh.findLast(
      (record) =>
        record.check === check.name &&
        (record.target ?? check.target) === check.target &&
        record.rule !== 'check-softened' &&
        record.rule !== 'examines-less',
    )?.to;
    if (lastAccepted === 'gone') continue;
    const key = JSON.stringify([check.name, check.target]);
    if (!checks.has(key) || lastAccepted === stateOf(check)) checks.set(key, check);
  }
  const [better, worse] = sides.toSorted((a, b) => STATUS_RANK[b.status] - STATUS_RANK[a.status]) as typeof sides;
  const proven = sides.filter((side) => side.checks.some(({ outcome }) => held(outcome)));
  const {
    formerHash,
    refines,
    proven: _,
    ...standing
  } = fresh.some(({ rule }) => !['stale', 'noted', 'rules-eased', 'examines-less'].includes(rule)) && !tombstone
    ? worse
    : better;
  // New text counts as accepted only on the word of a side where something held, or that gave a reason.
  const vouching = proven.length > 0 ? proven : fresh.some(({ to }) => to === hash) ? sides : [];
  const text = vouching.find((side) => side.hash === hash) ?? proven[0] ?? better;
  const isLeft = (parent: string) => fresh.some(({ from }) => from === `refines ${parent}`);
  const parents = [...new Set(sides.flatMap((side) => side.refines ?? []))].filter((parent) => !isLeft(parent));
  const clauses = new Map(sides.flatMap((side) => side.proven ?? []).map((one) => [JSON.stringify(one), one]));
  const kept = [...clauses.values()].filter(({ clause }) => !fresh.some(({ from }) => from === `proven: ${clause}`));
  return {
    ...standing,
    ...(kept.length > 0 && standing.status !== 'pass' && { proven: kept }),
    id: ours.id,
    hash: text.hash,
    ...(text.formerHash && { formerHash: text.formerHash }),
    ...(parents.length > 0 && { refines: parents }),
    was: [...new Set([...ours.was, ...theirs.was])],
    checks: [...checks.values()].map((check) => withJointFailures(check, sides, fresh)),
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
