import { type Baseline, type BaselineEntry, isVersion1 } from '../../model/baseline.ts';
import type { Finding } from '../../model/report.ts';
import { unblocking, viewsOf } from '../assess.ts';
import { baselinesOf, type Case } from '../case.ts';
import { findingOf } from '../findings.ts';
import type { JudgedSetback } from '../setbacks/setback.ts';
import { onlyWarns, setbacksAgainst, setbacksSinceBase } from '../setbacks/setbacks.ts';
import { judgeWaivers, waiving } from '../waivers.ts';
import { baselineAt, workingBaseline } from './before.ts';
import { noteReason } from './notes.ts';
import { recordRequirements } from './record.ts';
import { asVersion1, beyondVersion1, upgraded } from './upgrade.ts';

export interface NextBaseline {
  baseline: Baseline;
  /** The steps down that it records. They need a reason. */
  setbacks: Finding[];
  /** Requirements whose entries stay as they were, so that the gate fails again when the waiver ends. */
  waived: string[];
  /** Steps down that an upgrade with no reason leaves standing. */
  left: Finding[];
  /** What it would have to record that its version cannot hold. */
  beyondVersion?: string | undefined;
}

/** The baseline that accepts this run. Entries outside the filter, and outcomes of blocked checks, are kept. */
export function nextBaseline(asItIs: Case, reason: string, upgrade = false): NextBaseline {
  const converts = upgrade && isVersion1(asItIs.baseline);
  const stays = isVersion1(asItIs.baseline) && !upgrade;
  const working = workingBaseline(asItIs) ?? new Map();
  const before = stays ? working : upgraded(working, asItIs.requirements);
  const given = { ...asItIs, baseline: asItIs.baseline && before };
  const views = viewsOf(given, undefined, unblocking(baselinesOf(given), true));
  // Naming a waived requirement exactly is the way to accept it for good.
  const waive = waiving(judgeWaivers(given).filter(({ requirement }) => !given.filters.includes(requirement)));
  const isWaived = ({ id, on }: JudgedSetback) => !!waive(id, on);
  const isLeft = converts && !reason;

  const sinceLock = setbacksAgainst(before, views, given);
  const baseline = recordRequirements(
    before,
    views,
    sinceLock.filter((one) => isLeft || isWaived(one)),
    given,
  );
  const setbacks: JudgedSetback[] = [];
  function record(setback: JudgedSetback): void {
    const { id, rule, check, target, from, to } = setback;
    const { flat, ...entry } = (baseline.get(id) ?? (given.base && baselineAt(given.base).get(id))) as BaselineEntry;
    const { was, hash, permalinkFolder } = entry;
    const tombstone = {
      id,
      status: 'removed' as const,
      hash,
      was,
      checks: [],
      ...(permalinkFolder && { permalinkFolder }),
    };
    const step = { rule, ...(check !== undefined && { check }), ...(target && { target }), from, to };
    const next = {
      ...(rule === 'removed' ? tombstone : entry),
      accepted: [...entry.accepted, { ...step, date: given.today, reason }],
    };
    baseline.set(id, stays ? asVersion1(next) : next);
    setbacks.push(setback);
  }
  if (!isLeft) {
    for (const setback of sinceLock) if (!isWaived(setback)) record(setback);
    for (const setback of setbacksSinceBase(baseline, views, given)) {
      if (setback.accepted === undefined && !isWaived(setback) && !onlyWarns(setback, given, before)) record(setback);
    }
  }
  if (reason) noteReason(baseline, before, views, given, reason);

  const marksOnly = setbacks.some(({ rule, flat }) => rule === 'stale' && flat?.from === flat?.to);
  const beyond = () =>
    marksOnly ? "a change to a text's marks" : [...baseline.values()].map(beyondVersion1).find(Boolean);
  return {
    baseline,
    setbacks: setbacks.map(findingOf),
    waived: [...new Set(sinceLock.filter(isWaived).map(({ id }) => id))],
    left: isLeft ? sinceLock.filter((one) => !isWaived(one)).map(findingOf) : [],
    beyondVersion: stays ? beyond() : undefined,
  };
}
