import type { Decision } from '../../model/config.ts';
import { selectorMatcher } from '../../model/selector.ts';
import { requirementsOn, type Side, type TargetName, targetsOf } from './case.ts';
import { withDescendants } from './family.ts';

/** The IDs that a decision rests on for a target: its matches, and all that roll up into them. */
export function reachOf({ requires }: Decision, side: Omit<Side, 'config'>, target: TargetName): Set<string> {
  const requirements = requirementsOn(side, target);
  return withDescendants(
    requirements.filter(selectorMatcher(requires)).map(({ id }) => id),
    requirements,
  );
}

/** The same, over all of its targets. */
export const wholeReachOf = (decision: Decision, side: Side): Set<string> =>
  new Set(
    (side.byTarget ? (decision.targets ?? [...targetsOf(side), ...Object.keys(side.byTarget)]) : [undefined]).flatMap(
      (target) => [...reachOf(decision, side, target)],
    ),
  );
