import type { Baseline } from '../../model/baseline.ts';
import type { Decision } from '../../model/config.ts';
import type { Requirement } from '../../model/requirement.ts';
import { selectorMatcher } from '../../model/selector.ts';
import type { View } from '../assess.ts';
import { lockedSide } from '../baseline/locked.ts';
import { type Case, isFor, requirementsOn, type Side, type TargetName, targetsOf } from '../case.ts';
import { heirsOf, reachable, withDescendants } from '../family.ts';
import { STATUS_RANK } from '../ranks.ts';
import type { Setback } from '../setbacks/setback.ts';

/** The IDs that a decision rests on for a target: its matches, and all that roll up into them. */
function reachOf({ requires }: Decision, side: Omit<Side, 'config'>, target: TargetName): Set<string> {
  const requirements = requirementsOn(side, target);
  return withDescendants(
    requirements.filter(selectorMatcher(requires)).map(({ id }) => id),
    requirements,
  );
}

/** The same, over all of its targets. */
export const wholeReachOf = (decision: Decision, side: Side): Set<string> =>
  new Set(
    (side.byTarget ? (decision.targets ?? targetsOf(side)) : [undefined]).flatMap((target) => [
      ...reachOf(decision, side, target),
    ]),
  );

/** A parent that is gone is a finding of its own, and one that it still reaches through another has not been left. */
function leftParents(baseline: Baseline, views: View[], { requirements }: Case): Setback[] {
  const locked = lockedSide(baseline);
  const linked = requirements.flatMap((requirement) => {
    const earlier = locked.entriesFor(requirement).flatMap(({ refines = [] }) => refines);
    const lost = earlier.filter((parent) => !requirement.refines.includes(parent));
    return lost.length > 0 ? [{ requirement, lost }] : [];
  });
  if (linked.length === 0) return [];
  const heirs = heirsOf(requirements);
  const parents = new Map(requirements.map(({ id, refines }) => [id, refines]));
  return linked.flatMap(({ requirement: { id, file, line }, lost }) => {
    // Nothing rolls up through a requirement that does not apply.
    const cutsOff = (one: string) => one !== id && views.some(({ excluded }) => excluded.has(one) && !excluded.has(id));
    const ancestors = reachable([id], (one) => (cutsOff(one) ? [] : parents.get(one)));
    return [...new Set(lost)].flatMap((former): Setback[] => {
      const parent = heirs.get(former);
      if (parent === undefined || ancestors.has(parent)) return [];
      const message = `It no longer refines ${parent}.`;
      return [{ id, rule: 'unlinked', from: `refines ${former}`, to: 'unlinked', message, file, line }];
    });
  });
}

/** `earlier` is the base's side. Without one, the lock tells only of former IDs. */
function leftDecisions(baseline: Baseline, views: View[], given: Case, earlier: Case['base']): Setback[] {
  const { requirements, config } = given;
  if (config.decisions.length === 0 || (!earlier && requirements.every(({ was }) => was.length === 0))) return [];
  const asLocked = (one: Requirement) => ({ ...one, id: lockedSide(baseline).entriesFor(one)[0]?.id ?? one.id });
  const before = earlier ?? { requirements: requirements.map(asLocked) };
  const terms = ({ id, requires }: Decision) => JSON.stringify([id, requires.toSorted()]);
  const unchanged = new Set((earlier?.config ?? config).decisions.map(terms));

  return config.decisions
    .filter((decision) => unchanged.has(terms(decision)))
    .flatMap((decision) => {
      const leavings = views
        .filter(({ target }) => isFor(decision, target))
        .map(({ target, assessed }) => {
          const [reached, present] = [reachOf(decision, before, target), reachOf(decision, given, target)];
          return ({ id, was }: Requirement) =>
            !present.has(id) &&
            [id, ...was].some((known) => reached.has(known)) &&
            STATUS_RANK[assessed.get(id)?.standing.status ?? 'pass'] < STATUS_RANK[decision.atLeast];
        });
      return requirements
        .filter((requirement) => leavings.some((hasLeft) => hasLeft(requirement)))
        .map(({ id, file, line }): Setback => {
          const message = `It falls short, and has left the decision "${decision.title}".`;
          const step = { from: `required by ${decision.id}`, to: 'unlinked', decision: decision.id };
          return { id, rule: 'unlinked', ...step, message, file, line };
        });
    });
}

export function unlinkings(baseline: Baseline, views: View[], given: Case, earlier: Case['base']): Setback[] {
  const parents = leftParents(baseline, views, given);
  const named =
    parents.length > 0
      ? withDescendants(
          parents.map(({ id }) => id),
          given.requirements,
        )
      : undefined;
  return [...parents, ...leftDecisions(baseline, views, given, earlier).filter(({ id }) => !named?.has(id))];
}
