import type { Baseline, BaselineEntry } from '../model/baseline.ts';
import type { Finding } from '../model/report.ts';
import { recordsOf } from './acceptance.ts';
import { assess, type Assessed, unblocked } from './assess.ts';
import { attachResults, baselinesOf, type Case, scopeOf, workingBaseline } from './case.ts';
import { missingItems, type Setback } from './compare.ts';
import { setbacksAgainst, setbacksSinceBase } from './setbacks.ts';
import { isValid, judgeWaivers } from './waivers.ts';

export interface NextBaseline {
  baseline: Baseline;
  /** The steps down that it records. They need a reason. */
  setbacks: Finding[];
  /** Requirements whose entries stay as they were, so that the gate fails again when the waiver ends. */
  waived: string[];
}

function recordRequirement(baseline: Baseline, { requirement, checks, own }: Assessed): void {
  const { id, hash, was } = requirement;
  const earlier = [...was, id].map((known) => baseline.get(known));
  for (const former of was) baseline.delete(former);
  baseline.set(id, {
    id,
    status: own.status,
    hash,
    was: [...new Set([...was, ...earlier.flatMap((entry) => entry?.was ?? [])])].filter((former) => former !== id),
    checks: checks.map((check) => ({
      name: check.name,
      outcome: check.outcome,
      file: check.file,
      missing: missingItems(check),
    })),
    accepted: recordsOf(earlier),
  });
}

/** The baseline that accepts this run. Entries outside the filter, and outcomes of blocked checks, are kept. */
export function nextBaseline(given: Case, reason: string): NextBaseline {
  const before = workingBaseline(given);
  const baseline = new Map(before);
  const assessed = assess(unblocked(attachResults(given), baselinesOf(given)), before);
  const inScope = scopeOf(given.filters);
  // Naming a waived requirement exactly is the way to accept it for good.
  const waivers = judgeWaivers(given).filter((one) => isValid(one) && !given.filters.includes(one.requirement));
  const isWaived = ({ id }: Setback) => waivers.some(({ requirement }) => requirement === id);
  const setbacks: Finding[] = [];

  function recordSetback({ id, message, file, line, ...transition }: Setback): void {
    const entry = (baseline.get(id) ?? given.base?.baseline.get(id)) as BaselineEntry;
    const tombstone = transition.rule === 'removed' && { status: 'removed' as const, checks: [] };
    baseline.set(id, {
      ...entry,
      ...tombstone,
      accepted: [...entry.accepted, { ...transition, date: given.today, reason }],
    });
    setbacks.push({ rule: transition.rule, id, check: transition.check, message, file, line });
  }

  const sinceLock = setbacksAgainst(before, assessed, given);
  const waived = new Set(sinceLock.filter(isWaived).map(({ id }) => id));
  for (const [id, item] of assessed) if (inScope(id) && !waived.has(id)) recordRequirement(baseline, item);
  for (const setback of sinceLock) if (!isWaived(setback)) recordSetback(setback);
  for (const { accepted, ...setback } of setbacksSinceBase(baseline, assessed, given)) {
    if (accepted === undefined && !isWaived(setback)) recordSetback(setback);
  }
  return { baseline, setbacks, waived: [...waived] };
}
