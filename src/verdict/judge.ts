import type { Finding, RemovedRequirement, Report } from '../model/report.ts';
import { groupByRequirement } from '../model/requirement.ts';
import { attachResults, everywhere, unblocking, viewsOf } from './status/assess.ts';
import { baselineAt, workingBaseline } from './baseline/before.ts';
import { orphanedEntries } from './baseline/locked.ts';
import { baselinesOf, type Case, isPartial } from './case/case.ts';
import { changesOf } from './gate/changes.ts';
import { wideQuotes } from './status/clauses.ts';
import { easedDecisions } from './gate/eased-decisions.ts';
import { exclusionWarnings } from './case/exclusions.ts';
import { examine } from './gate/findings.ts';
import { gateOf, unjudgedGate } from './gate/gate.ts';
import { markFailures, unknownFailures } from './status/failure-states.ts';
import { scopeOf } from './status/selection.ts';
import { joinViews, summaryOf } from './status/standings.ts';
import { isValid, judgeWaivers, waiverWarning } from './case/waivers.ts';

export type Verdict = Omit<Report, 'version' | 'run' | 'checkFiles'>;

function removedRequirements(given: Case, findings: Finding[]): RemovedRequirement[] {
  const entries = [given.base && baselineAt(given.base), given.baseline].flatMap((baseline) =>
    baseline ? orphanedEntries(given.requirements, baseline) : [],
  );
  const forwarded = new Set([...(workingBaseline(given)?.values() ?? [])].flatMap(({ was }) => was));
  const waived = new Map(
    findings.filter(({ rule }) => rule === 'removed').map(({ id, lifted }) => [id, lifted?.reason]),
  );
  const inScope = scopeOf(given.filters, given);
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()]
    .filter(({ id }) => inScope(id) && !forwarded.has(id))
    .map(({ id, was, status, accepted, permalinkFolder }) => {
      const record = status === 'removed' ? accepted.findLast(({ rule }) => rule === 'removed') : undefined;
      const reason = record?.reason ?? waived.get(id);
      return {
        id,
        was,
        ...(record && { date: record.date }),
        ...(reason && { reason }),
        ...(permalinkFolder && { permalinkFolder }),
      };
    });
}

/** `locked` is the case whose lock says which failures are known. */
export function judge(given: Case, locked = given): Verdict {
  const inScope = scopeOf(given.filters, given);
  const waivers = judgeWaivers(given).filter(({ requirement }) => inScope(requirement));
  const results = attachResults(given);
  markFailures(results, locked);
  const actual = examine(viewsOf(given, results), waivers, given);
  const isUnsure =
    given.results.some(({ outcome }) => outcome === 'blocked') ||
    actual.differences.some(({ step }) => step?.environmental);
  const ifUnblocked = isUnsure
    ? examine(viewsOf(given, results, unblocking(baselinesOf(given))), waivers, given, true)
    : actual;
  const { gate, diagnostics } = gateOf(actual, ifUnblocked, given);

  for (const waiver of waivers.filter(isValid)) {
    // A partial run judges no decision, so it cannot tell that none needs the waiver.
    const passes = everywhere(actual.views, waiver.requirement).every(({ standing }) => standing.status === 'pass');
    const undecided = isPartial(given) && (!passes || given.target !== undefined);
    if (actual.usedWaivers.has(waiver) || undecided) waiver.state = 'active';
  }

  const [waiversById, tagsById] = [groupByRequirement(waivers), groupByRequirement(given.codeTags)];
  const shown = given.requirements.filter(({ id }) => inScope(id));
  const { requirements, excluded } = joinViews(shown, actual.views, results, given.baseline ?? given.base?.baseline);
  return {
    summary: summaryOf(
      requirements,
      excluded.length,
      actual.views.flatMap(({ target }) => target ?? []),
    ),
    gate,
    requirements: requirements.map((requirement) =>
      Object.assign(requirement, {
        waivers: waiversById.get(requirement.id) ?? [],
        codeTags: (tagsById.get(requirement.id) ?? []).map(({ requirement, ...tag }) => tag),
      }),
    ),
    ...(excluded.length > 0 && { excluded }),
    removed: removedRequirements(given, gate.findings),
    decisions: actual.decisions,
    changes: changesOf(actual, ifUnblocked, given),
    diagnostics: [
      ...waivers.flatMap((one) => waiverWarning(one, !!given.base)),
      ...exclusionWarnings(given),
      ...shown.flatMap((requirement) => wideQuotes(requirement, results.get(requirement.id) ?? [])),
      ...unknownFailures(shown, results, given),
      ...easedDecisions(given),
      ...diagnostics,
    ],
  };
}

/** A shard sees only some checks, so it is compared with nothing and gates nothing. */
export function judgeShard(whole: Case): Verdict {
  const { baseline, base, ...given } = whole;
  // Who may exclude is still the base's to say.
  const config = { ...given.config, approvers: (base ?? given).config.approvers };
  return { ...judge({ ...given, config }, whole), gate: unjudgedGate(), decisions: [], diagnostics: [] };
}
