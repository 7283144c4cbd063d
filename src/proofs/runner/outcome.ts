import type { CheckResult, Failure, Outcome } from '../../model/check.ts';
import { carryingExcerpts } from '../../model/excerpt.ts';
import { THROWN } from '../../model/failure.ts';
import type { Observation } from '../../model/worker-protocol.ts';

const SILENT = 'It ended without asserting anything. Call expect(), validate a schema, or call missing().';

/** What an observation amounts to. The first rule that applies decides. */
export function outcomeOf({ assertions, missing, blocked, error, childDenial, subjects }: Observation): Outcome {
  if (assertions.some(({ passed }) => !passed)) return childDenial ? 'blocked' : 'fail';
  if (error) return 'error';
  if (blocked !== undefined) return 'blocked';
  if (missing.length > 0) return assertions.length > 0 && subjects?.total !== 0 ? 'partial' : 'missing';
  return assertions.length > 0 ? 'pass' : 'error';
}

/** A failed assertion outranks an error, so a check that is known to fail could otherwise begin to crash unseen. */
function withError(failures: Failure[], stopped: boolean | undefined): Failure[] {
  const isListed = !stopped && failures.some(({ label }) => label === THROWN);
  return isListed ? failures : [...failures, { label: THROWN, count: 1 }];
}

/** The observed part of a check's result. */
export function resultOf(observation: Observation): Omit<CheckResult, 'name' | 'file' | 'line'> {
  const { childDenial, output, blocked, error, excerpts, ...recorded } = observation;
  const outcome = outcomeOf(observation);
  return {
    outcome,
    ...recorded,
    ...(error && recorded.failures && { failures: withError(recorded.failures, recorded.stopped) }),
    ...(outcome === 'blocked' && { blocked: childDenial ?? blocked }),
    ...((error || outcome === 'error') && { error: error ?? { message: SILENT } }),
    ...(excerpts && carryingExcerpts(excerpts)),
    ...(output && outcome !== 'pass' && { output }),
  };
}
