import type { BaselineEntry } from '../../model/baseline.ts';
import { unblocking, viewsOf } from '../status/assess.ts';
import { baselinesOf, type Case } from '../case/case.ts';
import { findingOf, isOfNoRequirement } from '../gate/findings.ts';
import { nextPackages, updatedPackages } from '../gate/packages.ts';
import { unboundSetbacks, withoutMendedTests } from '../gate/unbound.ts';
import { type Setback, setbacksIn, sinceBase, sinceLock } from '../compare/since.ts';
import { judgeWaivers, waiving } from '../case/waivers.ts';
import { baselineAt, workingBaseline } from '../baseline/before.ts';
import { noteReason } from './notes.ts';
import { recordRequirements } from '../status/record.ts';

const tombstoneOf = ({ id, hash, was, permalinkFolder }: BaselineEntry): BaselineEntry => ({
  id,
  status: 'removed',
  hash,
  was,
  checks: [],
  accepted: [],
  ...(permalinkFolder && { permalinkFolder }),
});

/** The baseline that accepts this run. Entries outside the filter, and outcomes of blocked checks, are kept. */
export function nextBaseline(given: Case, reason: string) {
  const before = workingBaseline(given) ?? new Map();
  const views = viewsOf(given, undefined, unblocking(baselinesOf(given), true));
  // Naming a waived requirement exactly is the way to accept it for good.
  const waive = waiving(judgeWaivers(given).filter(({ requirement }) => !given.filters.includes(requirement)));
  const isWaived = (setback: Setback) => !isOfNoRequirement(setback) && !!waive(setback.id, setback.on);

  const fromLock = sinceLock(before, views, given);
  const steps = setbacksIn(fromLock);
  const baseline = recordRequirements(before, views, steps.filter(isWaived), given);
  const setbacks: Setback[] = [];
  const configRecords = [...withoutMendedTests(given.lock?.configRecords ?? [], given)];
  function record(setback: Setback): void {
    const { rule, check, target, from, to, excuses, keptBy, id } = setback;
    const subject = { ...(check !== undefined && { check }), ...(target && { target }) };
    const acceptance = { rule, ...subject, from, to, ...(excuses && { excuses }), date: given.today, reason };
    setbacks.push(setback);
    if (isOfNoRequirement(setback)) return void configRecords.push(acceptance);
    const entry = (baseline.get(keptBy ?? id) ?? (given.base && baselineAt(given.base).get(id))) as BaselineEntry;
    const kept = rule === 'removed' && !keptBy ? tombstoneOf(entry) : entry;
    baseline.set(kept.id, { ...kept, accepted: [...entry.accepted, acceptance] });
  }
  for (const setback of steps) if (!isWaived(setback)) record(setback);
  const fromBase = sinceBase(baseline, views, given);
  for (const setback of [...setbacksIn(fromBase), ...unboundSetbacks(given), ...updatedPackages(given)]) {
    // A reason that was given for some requirements is for those alone.
    if (isOfNoRequirement(setback) && given.filters.length > 0) continue;
    if (setback.accepted === undefined && !isWaived(setback)) record(setback);
  }
  if (reason) noteReason(baseline, before, given.base ? fromBase : given.baseline ? fromLock : [], given, reason);

  return {
    baseline,
    lock: { configRecords, packages: nextPackages(given) },
    /** The steps down that it records. They need a reason. */
    setbacks: setbacks.map(findingOf),
    /** Requirements whose entries stay as they were, so that the gate fails again when the waiver ends. */
    waived: [...new Set(steps.filter(isWaived).map(({ id }) => id))],
  };
}
