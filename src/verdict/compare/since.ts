// Compares a run with its lock and with its base.
import type { Baseline, Transition } from '../../model/baseline.ts';
import type { View } from '../status/assess.ts';
import { reasonFor, recordsSinceBase } from '../baseline/acceptance.ts';
import { baselineAt } from '../baseline/before.ts';
import type { Case, TargetName } from '../case/case.ts';
import { scopeOf } from '../status/selection.ts';
import { judgeWaivers } from '../case/waivers.ts';
import { compare } from './compare.ts';
import { configDifferences } from './config.ts';
import { easedRules } from './eased-rules.ts';
import { evidenceDifferences } from './evidence.ts';
import { unmarkedDifferences } from './unmarked.ts';
import type { Difference, EarlierState, Step } from './difference.ts';

/** A step down, as the gate and `accept` see it. */
export interface Setback extends Step, Pick<Transition, 'check' | 'target'> {
  id: string;
  message: string;
  on: TargetName[];
  /** For an updated package: the requirements that rest on it. Without it, any may. */
  reaches?: string[] | undefined;
  /** The reason that this change recorded for it. */
  accepted?: string | undefined;
}

export const setbacksIn = (differences: Difference[]): Setback[] =>
  differences.flatMap(({ id, check, target, message, on = [], reason, step }) =>
    step ? { id, check, target, message, on, accepted: reason, ...step } : [],
  );

function since(before: EarlierState, views: View[], given: Case): Difference[] {
  const inScope = scopeOf(given.filters, given);
  const { baseRuns, vanishedFiles, before: tried } = given.replayed ?? {};
  // The working lock may still have a failure as the base had it.
  const earlier = { ...before, renamedFiles: given.renamedFiles, baseRuns, vanishedFiles, tried };
  return compare(earlier, {
    ...given,
    views,
    waivers: judgeWaivers(given),
    signOffs: given.signOffs?.now,
    hasUnboundFailure: !!given.unboundFailures?.length,
  }).filter(({ id }) => inScope(id));
}

export const sinceLock = (baseline: Baseline, views: View[], given: Case): Difference[] =>
  since({ baseline, isFirstRun: !given.baseline && !given.base }, views, given);

/** Each step down has the reason that `working` records for it and the base lacks. With no base there is none. */
export function sinceBase(working: Baseline, views: View[], given: Case): Difference[] {
  const { base, replayed, signOffs } = given;
  if (!base) return [];
  const { changedFiles } = base;
  const before = { baseline: baselineAt(base), side: base, changedFiles, replayed, signOffs: signOffs?.before };
  const heirs = new Map([...working.values()].flatMap(({ id, was }) => was.map((former) => [former, id] as const)));
  const recordsOf = recordsSinceBase(working, given);
  const inScope = scopeOf(given.filters, given);
  const ofRules = [...easedRules(base, views, given), ...evidenceDifferences(replayed)].filter(({ id }) => inScope(id));
  const differences = [...since(before, views, given), ...ofRules].map((difference) => {
    const { id, check, target, step, hashes } = difference;
    // The working lock remembers a rename for links, but only the attribute carries the base's checks over.
    if (step?.rule === 'removed' && !step.keptBy && heirs.has(id)) {
      step.message += ` Keep it in the \`was\` of ${heirs.get(id)} until this change is merged.`;
    }
    const transition = step ?? (hashes && { rule: 'stale' as const, ...hashes });
    const reason = transition && reasonFor({ ...transition, check, target }, recordsOf(step?.keptBy ?? id));
    return reason ? { ...difference, reason } : difference;
  });
  return [...differences, ...configDifferences(given), ...unmarkedDifferences(base, given)];
}
