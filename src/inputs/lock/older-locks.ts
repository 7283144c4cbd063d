// All that Upheld knows of the lock's earlier formats. Each is a subset of the present one, so one parser reads them.
import { type Baseline, type BaselineCheck, kinship, LOCK_VERSION } from '../../model/baseline.ts';
import { broke, held } from '../../model/check.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Lock } from './lock-file.ts';

/** Version 1 hashed the flat text, named no parents, and wrote a note as a step that leads nowhere. */
function fromVersion1(written: Baseline, requirements: Requirement[]): Baseline {
  const baseline: Baseline = structuredClone(written);
  for (const record of [...baseline.values()].flatMap(({ accepted }) => accepted)) {
    if (record.rule === 'stale' && record.from === record.to) record.rule = 'noted';
  }
  const parents = new Set(requirements.flatMap(({ refines }) => refines));
  for (const requirement of requirements) {
    const flatHash = requirement.flat?.hash ?? requirement.hash;
    const isParent = parents.has(requirement.id);
    for (const id of [requirement.id, ...requirement.was]) {
      const entry = baseline.get(id);
      if (!entry || entry.status === 'removed') continue;
      Object.assign(entry, kinship(requirement, isParent && entry.checks.length === 0));
      // A parent could not go stale through its children then, and converting makes nothing stale.
      const wasUnpinned = isParent && !entry.checks.some(({ outcome }) => held(outcome));
      if (entry.hash !== flatHash && !wasUnpinned) continue;
      entry.hash = requirement.hash;
      if (flatHash !== requirement.hash) entry.formerHash = flatHash;
    }
  }
  return baseline;
}

/** Before version 3, many a text ended at its colon. It is stale now that it has grown, but its citations hold. */
function withGrownTexts(written: Baseline, requirements: Requirement[]): Baseline {
  const baseline = new Map(written);
  for (const { id, shorterHashes } of requirements) {
    const entry = shorterHashes && baseline.get(id);
    if (entry && shorterHashes.includes(entry.hash)) baseline.set(id, { ...entry, formerHash: entry.hash });
  }
  return baseline;
}

/** Versions 1 and 2 say that a check failed, but not how. */
function withUnknownFailures(written: Baseline): Baseline {
  const hasFailed = ({ outcome, failed, signOff }: BaselineCheck) => !signOff && (broke(outcome) || failed);
  const baseline = new Map(written);
  for (const entry of written.values()) {
    if (!entry.checks.some(hasFailed)) continue;
    const checks = entry.checks.map((check): BaselineCheck =>
      hasFailed(check) ? { ...check, unknownFailures: true } : check,
    );
    baseline.set(entry.id, { ...entry, checks });
  }
  return baseline;
}

/** The lock as the present format would have it. `requirements` are those of the same commit. */
export function converted(lock: Lock, requirements: Requirement[]): Lock {
  function convert(written: Baseline, side: number): Baseline {
    const version = lock.versions?.[side] ?? LOCK_VERSION;
    const baseline = version === 1 ? fromVersion1(written, requirements) : written;
    return version < 3 ? withUnknownFailures(withGrownTexts(baseline, requirements)) : baseline;
  }
  if (lock.conflict) return { ...lock, conflict: [convert(lock.conflict[0], 0), convert(lock.conflict[1], 1)] };
  return lock.baseline ? { ...lock, baseline: convert(lock.baseline, 0) } : lock;
}

/** Whether a lock has parents, or gains them when it is converted. It is not parsed for this. */
export const hasParents = (text: string, requirements: Requirement[]): boolean =>
  /^\s*refines /m.test(text) || (text.includes('upheld-lock 1') && requirements.some(({ refines }) => refines.length));
