import { type BoundResult, broke } from '../../model/check.ts';
import { CONFIG_FILE, type Decision } from '../../model/config.ts';
import type { Requirement } from '../../model/requirement.ts';
import { selectorMatcher } from '../../model/selector.ts';
import { workingBaseline } from '../baseline/before.ts';
import { lockedSide } from '../baseline/locked.ts';
import { type Base, type Case, isFor, isReportTarget, requirementsOn, targetsOf } from '../case/case.ts';
import { STATUS_RANK } from '../case/ranks.ts';
import { judgeWaivers, waiving } from '../case/waivers.ts';
import { type View, viewsOf } from '../status/assess.ts';
import { withReportViews } from '../status/report-views.ts';
import { idsToCheck } from '../status/selection.ts';
import { type Difference, stepDown } from './difference.ts';

const termsOf = ({ requires, atLeast, targets }: Decision) =>
  JSON.stringify([requires.toSorted(), atLeast, targets?.toSorted()]);

/** A filtered run has not checked the other requirements, so they stand as the lock has them. */
function standingsIn({ target, assessed }: View, given: Case) {
  const isWhole = given.filters.length === 0 || isReportTarget(given, target);
  const checked = idsToCheck(given.filters, given);
  const locked = lockedSide(workingBaseline(given), target);
  return [...assessed.values()].map(({ requirement, standing }) => {
    if (isWhole || checked.has(requirement.id)) return { requirement, standing };
    const checks = locked.entriesFor(requirement).flatMap((entry) => entry.checks);
    const failing = checks.some(({ outcome }) => broke(outcome));
    return { requirement, standing: { status: locked.statusOf(requirement.id), failing } };
  });
}

/** The requirements that hold a decision back, unless they are waived. `asks` says which it requires. */
function shortfallsOf(decision: Decision, views: View[], asks: (one: Requirement, view: View) => boolean, given: Case) {
  const waive = waiving(judgeWaivers(given));
  const short = views
    .filter(({ target }) => isFor(decision, target))
    .flatMap((view) => standingsIn(view, given).map((item) => ({ ...item, view })))
    .filter(
      ({ requirement, standing, view }) =>
        asks(requirement, view) && STATUS_RANK[standing.status] < STATUS_RANK[decision.atLeast],
    )
    .filter(({ requirement, view }) => !waive(requirement.id, [view.target]));
  const verdict = short.some(({ standing }) => standing.failing) ? 'no-go' : short.length > 0 ? 'waiting' : 'go';
  return { short, verdict, rank: ['go', 'waiting', 'no-go'].indexOf(verdict) };
}

/** The case with other projects' reports as the base's config takes them. Their exclusions are in no lock. */
function withReportsOfBase({ config: { notApplicable } }: Base, given: Case): Case {
  const reported = given.replayed?.rules?.reported;
  return reported ? { ...given, reported, config: { ...given.config, notApplicable } } : given;
}

/** Each requirement that a decision would wait for as the base wrote it, where that makes the decision worse. */
function easedDecisions(base: Base, ownViews: View[], given: Case): Difference[] {
  const byBaseRules = withReportsOfBase(base, given);
  return base.config.decisions.flatMap((before) => {
    const now = given.config.decisions.find(({ id }) => id === before.id);
    // A target that is another project gates only through an enforced decision.
    const restsOnReports = before.enforce && byBaseRules !== given;
    if (!now || (termsOf(now) === termsOf(before) && !restsOnReports)) return [];
    const views = before.enforce ? withReportViews(ownViews, given) : ownViews;
    const matched = selectorMatcher(before.requires);
    const idsOn = new Map(
      [...new Set([...targetsOf(base), ...Object.keys(base.config.targets ?? {})])].map((target) => [
        target,
        new Set(
          requirementsOn(base, target)
            .filter(matched)
            .map(({ id }) => id),
        ),
      ]),
    );
    const wasAsked = ({ id, was }: Requirement, { target }: View) =>
      [id, ...was].some((known) => (idsOn.get(target) ?? idsOn.get(undefined))?.has(known));
    const earlier = shortfallsOf(
      before,
      restsOnReports ? withReportViews(ownViews, byBaseRules) : views,
      wasAsked,
      given,
    );
    const present = shortfallsOf(now, views, selectorMatcher(now.requires), given);
    if (earlier.rank <= present.rank) return [];
    const still = new Set(present.short.map(({ requirement, view }) => `${requirement.id} ${view.target}`));
    const freed = earlier.short.filter(({ requirement, view }) => !still.has(`${requirement.id} ${view.target}`));
    return [...new Set(freed.map(({ requirement }) => requirement.id))].map((id): Difference => {
      const message = `It falls short, and this change edits the config so that it no longer counts for the decision "${now.title}". By the base's config, that decision is ${earlier.verdict}.`;
      const step = { from: `holds back ${now.id}`, to: `does not hold back ${now.id}`, decision: now.id };
      const on = freed.filter(({ requirement }) => requirement.id === id).map(({ view }) => view.target);
      return { id, ...stepDown({ rule: 'rules-eased', ...step, file: CONFIG_FILE, line: now.line }, message), on };
    });
  });
}

/** Each status that is lower with the test reports that the base's config names. A report that is only added counts on both sides. */
function easedTests(base: Base, named: BoundResult[], given: Case): Difference[] {
  const isAnotherTargets = ({ source, file, target }: BoundResult) => {
    const readers = source === 'junit' ? named.filter((one) => one.file === file) : [];
    return readers.length > 0 && readers.every((one) => one.target !== undefined && one.target !== target);
  };
  const results = [...given.results.filter((result) => !isAnotherTargets(result)), ...named];
  const known = new Set(base.requirements.map(({ id }) => id));
  const present = viewsOf(given);
  return viewsOf({ ...given, results }).flatMap(({ target, assessed }, index) => {
    if (target !== undefined && !base.config.targets?.[target] && targetsOf(base)[0] !== undefined) return [];
    return [...assessed.values()].flatMap(({ requirement: { id, was }, own: { status: from } }): Difference[] => {
      const to = present[index]?.assessed.get(id)?.own.status ?? from;
      if (STATUS_RANK[from] >= STATUS_RANK[to] || ![id, ...was].some((one) => known.has(one))) return [];
      const message = `With the test reports that the base's config names, its status is ${from}. This change names others, and makes it ${to}.`;
      const step = { rule: 'rules-eased', from: `${from} by the base's tests`, to, file: CONFIG_FILE } as const;
      return [{ id, ...stepDown(step, message, { target }), on: [target] }];
    });
  });
}

/** Where the base's config judges this tree more harshly than its own does. */
export function easedRules(base: Base, views: View[], given: Case): Difference[] {
  const named = given.replayed?.rules?.tests;
  return [...easedDecisions(base, views, given), ...(named ? easedTests(base, named, given) : [])];
}
