import { type JudgedRequirement, type RemovedRequirement, type Report, summarise } from '../model/report.ts';
import { groupByRequirement } from '../model/requirement.ts';
import { unblocked } from './assess.ts';
import { attachResults, baselinesOf, type Case, scopeOf, workingBaseline } from './case.ts';
import { changesOf } from './changes.ts';
import { easedDecisions } from './eased-decisions.ts';
import { examine, type Examined, gateOf } from './gate.ts';
import { orphanedEntries } from './setbacks.ts';
import { isValid, judgeWaivers, waiverWarning } from './waivers.ts';

export type Verdict = Omit<Report, 'version' | 'run' | 'checkFiles'>;

function removedRequirements(given: Case): RemovedRequirement[] {
  const entries = baselinesOf(given)
    .reverse()
    .flatMap((baseline) => orphanedEntries(given.requirements, baseline));
  const forwarded = new Set([...workingBaseline(given).values()].flatMap(({ was }) => was));
  const inScope = scopeOf(given.filters);
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()]
    .filter(({ id }) => inScope(id) && !forwarded.has(id))
    .map(({ id, was, status, accepted }) => {
      const record = status === 'removed' ? accepted.findLast(({ rule }) => rule === 'removed') : undefined;
      return { id, was, ...(record && { date: record.date, reason: record.reason }) };
    });
}

function usedWaivers({ findings, decisions }: Examined): Set<string | undefined> {
  return new Set([
    ...findings.filter(({ lifted }) => lifted?.by === 'waiver').map(({ id }) => id),
    ...decisions.flatMap(({ blockers }) => blockers.filter(({ waived }) => waived).map(({ id }) => id)),
  ]);
}

export function judge(given: Case): Verdict {
  const inScope = scopeOf(given.filters);
  const waivers = judgeWaivers(given).filter(({ requirement }) => inScope(requirement));
  const valid = new Map(waivers.filter(isValid).map((waiver) => [waiver.requirement, waiver]));
  const checked = attachResults(given);
  const actual = examine(checked, valid, given);
  const anyBlocked = given.results.some(({ outcome }) => outcome === 'blocked');
  const ifUnblocked = anyBlocked ? examine(unblocked(checked, baselinesOf(given)), valid, given) : actual;
  const { gate, diagnostics } = gateOf(actual, ifUnblocked, given);

  const used = usedWaivers(actual);
  for (const waiver of waivers.filter(isValid)) {
    // A filtered run judges no decision, so it cannot tell that none needs the waiver.
    const undecided = given.filters.length > 0 && actual.assessed.get(waiver.requirement)?.standing.status !== 'pass';
    if (used.has(waiver.requirement) || undecided) waiver.state = 'active';
  }

  const [waiversById, tagsById] = [groupByRequirement(waivers), groupByRequirement(given.codeTags)];
  const baseline = workingBaseline(given);
  const requirements = [...actual.assessed.values()]
    .filter(({ requirement }) => inScope(requirement.id))
    .map(({ requirement, standing, clauses, checks, children }): JudgedRequirement => {
      // The lock remembers former IDs, so that their links outlive the attribute.
      const remembered = [requirement.id, ...requirement.was].flatMap((id) => baseline.get(id)?.was ?? []);
      return {
        ...requirement,
        was: [...new Set([...requirement.was, ...remembered])].filter((id) => !actual.assessed.has(id)),
        ...standing,
        clauses,
        checks,
        children,
        waivers: waiversById.get(requirement.id) ?? [],
        codeTags: (tagsById.get(requirement.id) ?? []).map(({ requirement, ...tag }) => tag),
      };
    });

  return {
    summary: summarise(requirements),
    gate,
    requirements,
    removed: removedRequirements(given),
    decisions: actual.decisions,
    // A check that the environment blocked has not regressed in this change.
    changes: changesOf(actual.assessed, ifUnblocked.setbacks, waivers, given),
    diagnostics: [
      ...waivers.flatMap((one) => waiverWarning(one, !!given.base)),
      ...easedDecisions(given),
      ...diagnostics,
    ],
  };
}
