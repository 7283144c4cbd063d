import type { Baseline } from '../../model/baseline.ts';
import type { Decision } from '../../model/config.ts';
import type { Requirement } from '../../model/requirement.ts';
import { lockedSide } from '../baseline/locked.ts';
import { isFor } from '../case/case.ts';
import { heirsOf, reachable, withDescendants } from '../case/family.ts';
import { STATUS_RANK } from '../case/ranks.ts';
import { reachOf } from '../case/reach.ts';
import { type Difference, type EarlierState, type State, stepDown } from './difference.ts';

/** A parent that is gone is a finding of its own, and one that it still reaches through another has not been left. */
function leftParents(baseline: Baseline, { requirements, views }: State): Difference[] {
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
    return [...new Set(lost)].flatMap((former): Difference[] => {
      const parent = heirs.get(former);
      if (parent === undefined || ancestors.has(parent)) return [];
      const step = { rule: 'unlinked', from: `refines ${former}`, to: 'unlinked', file, line } as const;
      return [{ id, ...stepDown(step, `It no longer refines ${parent}.`) }];
    });
  });
}

/** Without the earlier specs, the lock tells only of former IDs. */
function leftDecisions({ baseline, side: earlier }: EarlierState, now: State): Difference[] {
  const { requirements, config, views } = now;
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
          const reached = reachOf(decision, before, target);
          const present = reachOf(decision, now, target);
          return ({ id, was }: Requirement) =>
            !present.has(id) &&
            [id, ...was].some((known) => reached.has(known)) &&
            STATUS_RANK[assessed.get(id)?.standing.status ?? 'pass'] < STATUS_RANK[decision.atLeast];
        });
      return requirements
        .filter((requirement) => leavings.some((hasLeft) => hasLeft(requirement)))
        .map(({ id, file, line }): Difference => {
          const message = `It falls short, and has left the decision "${decision.title}".`;
          const step = { from: `required by ${decision.id}`, to: 'unlinked', decision: decision.id };
          return { id, ...stepDown({ rule: 'unlinked', ...step, file, line }, message) };
        });
    });
}

/** One that has left a parent has left the parent's decisions with it, which is not said again. */
export function unlinkings(before: EarlierState, now: State): Difference[] {
  const parents = leftParents(before.baseline, now);
  const ids = parents.map(({ id }) => id);
  const named = ids.length > 0 ? withDescendants(ids, now.requirements) : undefined;
  const decisions = leftDecisions(before, now).filter(({ id }) => !named?.has(id));
  return [...parents, ...decisions].filter(({ id }) => now.views.some(({ excluded }) => !excluded.has(id)));
}
