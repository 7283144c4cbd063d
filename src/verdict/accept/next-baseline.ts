import type { Baseline, BaselineEntry } from '../../model/baseline.ts';
import type { Finding } from '../../model/report.ts';
import { unblocking, viewsOf } from '../status/assess.ts';
import { baselinesOf, type Case } from '../case/case.ts';
import { findingOf } from '../gate/findings.ts';
import { type Setback, setbacksIn, sinceBase, sinceLock } from '../compare/since.ts';
import { judgeWaivers, waiving } from '../case/waivers.ts';
import { baselineAt, workingBaseline } from '../baseline/before.ts';
import { noteReason } from './notes.ts';
import { recordRequirements } from '../status/record.ts';

export interface NextBaseline {
  baseline: Baseline;
  /** The steps down that it records. They need a reason. */
  setbacks: Finding[];
  /** Requirements whose entries stay as they were, so that the gate fails again when the waiver ends. */
  waived: string[];
}

/** The baseline that accepts this run. Entries outside the filter, and outcomes of blocked checks, are kept. */
export function nextBaseline(given: Case, reason: string): NextBaseline {
  const before = workingBaseline(given) ?? new Map();
  const views = viewsOf(given, undefined, unblocking(baselinesOf(given), true));
  // Naming a waived requirement exactly is the way to accept it for good.
  const waive = waiving(judgeWaivers(given).filter(({ requirement }) => !given.filters.includes(requirement)));
  const isWaived = ({ id, on }: Setback) => !!waive(id, on);

  const fromLock = sinceLock(before, views, given);
  const steps = setbacksIn(fromLock);
  const baseline = recordRequirements(before, views, steps.filter(isWaived), given);
  const setbacks: Setback[] = [];
  function record(setback: Setback): void {
    const { id, rule, check, target, from, to, excuses } = setback;
    const entry = (baseline.get(id) ?? (given.base && baselineAt(given.base).get(id))) as BaselineEntry;
    const { was, hash, permalinkFolder } = entry;
    const tombstone = {
      id,
      status: 'removed' as const,
      hash,
      was,
      checks: [],
      ...(permalinkFolder && { permalinkFolder }),
    };
    const step = {
      rule,
      ...(check !== undefined && { check }),
      ...(target && { target }),
      from,
      to,
      ...(excuses && { excuses }),
    };
    const next = {
      ...(rule === 'removed' ? tombstone : entry),
      accepted: [...entry.accepted, { ...step, date: given.today, reason }],
    };
    baseline.set(id, next);
    setbacks.push(setback);
  }
  for (const setback of steps) if (!isWaived(setback)) record(setback);
  const fromBase = sinceBase(baseline, views, given);
  for (const setback of setbacksIn(fromBase)) {
    if (setback.accepted === undefined && !isWaived(setback)) record(setback);
  }
  if (reason) noteReason(baseline, before, given.base ? fromBase : given.baseline ? fromLock : [], given, reason);

  return {
    baseline,
    setbacks: setbacks.map(findingOf),
    waived: [...new Set(steps.filter(isWaived).map(({ id }) => id))],
  };
}
