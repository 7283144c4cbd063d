import { groupBy } from '../../model/group-by.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { View } from '../status/assess.ts';
import type { Difference, EarlierState, Found, State } from './difference.ts';
import { droppedTargets } from './exclusions.ts';
import { unlinkings } from './links.ts';
import { verdictDifferences } from './release-rules.ts';
import { signOffDifferences } from './sign-offs.ts';
import { statusComparer } from './statuses.ts';
import { absorbed, orphans, specComparer } from './specs.ts';
import { waiverDifferences } from './waivers.ts';

const applying = (id: string, views: View[]) =>
  views.filter(({ excluded }) => !excluded.has(id)).map(({ target }) => target);

/** What every target saw alike is said once. Anything else names its target. */
function joinTargets(byView: Found[][], views: View[], id: string): Found[] {
  if (views.length === 1) return byView[0] ?? [];
  const seen = views.flatMap(({ target }, index) => (byView[index] ?? []).map((found) => ({ found, target })));
  const alike = groupBy(seen, ({ found: { kind, message, check, target, step } }) =>
    JSON.stringify([check, target, step ? [step.rule, step.from, step.to, step.excuses] : [kind, message]]),
  );
  return [...alike.values()].flatMap((group): Found[] => {
    const [{ found }] = group as [(typeof seen)[number]];
    const on = [...new Set(group.map(({ target }) => target))];
    const every = found.kind === 'excluded' ? views.length : applying(id, views).length;
    if (found.target || found.edit || on.length >= every) return [{ ...found, on }];
    return on.map((target) => ({ ...found, target }));
  });
}

/**
 * Every difference between two states. It is the only comparison: the gate, `changes`, `diff` and `import --ref` each
 * filter its list, so a rule that is added here reaches them all.
 */
export function compare(before: EarlierState, now: State): Difference[] {
  const { requirements, views } = now;
  function* ofEach(rule: (requirement: Requirement) => Found[]): Iterable<Difference> {
    for (const requirement of requirements) {
      const { id, file, line } = requirement;
      for (const found of rule(requirement)) yield { id, ...found, step: found.step && { file, line, ...found.step } };
    }
  }

  const signOffs = signOffDifferences(before, now);
  const compareStatus = statusComparer(before, now, signOffs);
  const differences = [
    ...ofEach((requirement) =>
      joinTargets(
        views.map((view) => compareStatus(requirement, view)),
        views,
        requirement.id,
      ),
    ),
    ...(before.isFirstRun ? [] : ofEach(specComparer(before, now))),
    ...unlinkings(before, now),
    ...ofEach((requirement) => droppedTargets(requirement, before, now)),
    ...orphans(before, now),
    ...absorbed(before, now),
    ...signOffs,
    ...waiverDifferences(before, now),
    ...verdictDifferences(before, now),
  ];
  for (const difference of differences) {
    difference.on ??= difference.target ? [difference.target] : applying(difference.id, views);
  }
  return differences;
}
