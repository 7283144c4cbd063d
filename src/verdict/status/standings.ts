import type { Acceptance, Baseline, BaselineEntry } from '../../model/baseline.ts';
import type { BoundResult, CheckResult } from '../../model/check.ts';
import { formerHashOf } from '../../model/citation.ts';
import {
  type Clause,
  type Counts,
  type ExcludedRequirement,
  type Exclusion,
  type JudgedRequirement,
  type Standing,
  summarise,
  type Summary,
  type TargetStanding,
} from '../../model/report.ts';
import { listed, type Requirement } from '../../model/requirement.ts';
import { distinct, groupBy, groupPairs } from '../../model/group-by.ts';
import { saidOf } from '../../model/targets.ts';
import type { TargetName } from '../case/case.ts';
import { type Assessed, everywhere, type View } from './assess.ts';
import { entriesNamed } from '../baseline/locked.ts';
import { STATUS_RANK } from '../case/ranks.ts';

const CLAUSE_STATES: Clause['state'][] = ['failing', 'unproven', 'proven'];

/** The worst status, with the reasons of every target. A reason that not all of them have names those that do. */
export function worstOf(all: (Standing & { target?: string | undefined })[]): Standing {
  const rank = ({ failing, status }: Standing) => (failing ? -1 : STATUS_RANK[status]);
  const sorted = all.toSorted((a, b) => rank(a) - rank(b));
  const [{ status, failing }] = sorted as [Standing];
  const given = sorted.flatMap(({ reasons }) => reasons);
  const holders = groupPairs(
    all.flatMap(({ reasons, target = 'this project' }) => reasons.map(({ message }) => [message, target] as const)),
  );
  const reasons = distinct(given, ({ message }) => message).map(({ kind, message }) => {
    const targets = [...new Set(holders.get(message))];
    return { kind, message: targets.length < all.length ? saidOf(message, targets) : message };
  });
  const signed = status === 'pass' && all.some((one) => one.signed);
  return { status, reasons, ...(failing && { failing }), ...(signed && { signed }) };
}

/** What the lock remembers for links: former IDs outlive the attribute, and a former hash lasts while the text does. */
function remembered(requirement: Requirement, entries: BaselineEntry[], isPresent: (id: string) => boolean) {
  const formerHash = formerHashOf(requirement, entries);
  const former = entries.reduce((all, { was }) => all.concat(was), requirement.was);
  return {
    was: former.length === 0 ? former : [...new Set(former)].filter((id) => !isPresent(id)),
    ...(formerHash && { formerHash }),
  };
}

type Results = Map<string, CheckResult[]>;
export type Joined = Omit<JudgedRequirement, 'waivers' | 'codeTags'>;

/** The lock's form of a result may hold another check's secret. */
const shown = (checks: (CheckResult & Pick<BoundResult, 'lockedMissing'>)[]): CheckResult[] =>
  checks.some(({ lockedMissing }) => lockedMissing) ? checks.map(({ lockedMissing, ...check }) => check) : checks;

/** A target's standing, with what it has of its own where that is not what the requirement has for all. */
function targetStanding({ requirement, standing, clauses }: Assessed, shared: Requirement, states: Clause['state'][]) {
  const own: TargetStanding = Object.assign({}, standing);
  if (clauses.some(({ state }, index) => state !== states[index])) own.clauses = clauses.map(({ state }) => state);
  for (const name of requirement === shared ? [] : (['owner', 'action', 'tags', 'annotated'] as const)) {
    if (String(requirement[name]) !== String(shared[name])) Object.assign(own, { [name]: requirement[name] });
  }
  return own;
}

/** The one exclusion of a requirement that applies nowhere. Where the targets give different reasons, it keeps them all. */
export function joinedExclusion(all: [TargetName, Exclusion][]): Exclusion & Pick<ExcludedRequirement, 'targets'> {
  const groups = [...groupBy(all, ([, exclusion]) => JSON.stringify(exclusion)).values()];
  const exclusions = groups.map((group) => group[0]?.[1] as Exclusion);
  if (groups.length === 1) return exclusions[0] as Exclusion;
  const namesIn = (index: number) => groups[index]?.map(([target = '']) => target) ?? [];
  return {
    reason: exclusions.map(({ reason }, index) => saidOf(reason, namesIn(index))).join('; '),
    by: [...new Set(exclusions.map(({ by }) => by))].join(', '),
    ...(exclusions.every(({ signed }) => signed) && { signed: true }),
    targets: Object.fromEntries(all.map(([target, excluded]) => [target, { excluded }])),
  };
}

function joined(requirement: Requirement, views: View[], results: Results): Omit<Joined, 'was'> | undefined {
  const { id } = requirement;
  if (views[0]?.target === undefined) {
    const item = views[0]?.assessed.get(id);
    if (!item) return undefined;
    return Object.assign({}, listed(requirement), item.standing, {
      clauses: item.clauses,
      checks: shown(item.checks),
      children: item.children,
    });
  }
  const items = everywhere(views, id);
  const clauses = items[0]?.clauses;
  if (!clauses) return undefined;
  const counted = new Set(items.flatMap(({ checks }) => checks));
  const ran = (results.get(id) ?? []).filter((check) => counted.delete(check));
  const checks = shown([...ran, ...counted]);
  const states = clauses.map(
    (_, index) =>
      CLAUSE_STATES.find((state) => items.some((item) => item.clauses[index]?.state === state)) ?? 'unproven',
  );
  const targets = views
    .filter(({ target }) => target !== undefined)
    .map(({ target, assessed, excluded }) => {
      const item = assessed.get(id);
      return [target, item ? targetStanding(item, requirement, states) : { excluded: excluded.get(id) }];
    });
  return {
    ...listed(requirement),
    ...worstOf(items.map(({ standing, target }) => Object.assign({ target }, standing))),
    clauses: clauses.map(({ text }, index) => ({ text, state: states[index] ?? 'unproven' })),
    checks,
    children: [...new Set(items.flatMap((item) => item.children))],
    targets: Object.fromEntries(targets),
  };
}

/** Each requirement over all targets. One that applies to none is excluded. */
export function joinViews(shown: Requirement[], views: View[], results: Results, baseline: Baseline | undefined) {
  const isPresent = (id: string) => !!(views[0]?.assessed.has(id) || views[0]?.excluded.has(id));
  const requirements: Joined[] = [];
  const excluded: ExcludedRequirement[] = [];
  for (const requirement of shown) {
    const { id, was } = requirement;
    const entries = entriesNamed(baseline, id, was);
    const memory = remembered(requirement, entries, isPresent);
    const judged = joined(requirement, views, results);
    const accepted = entries
      .reduce<Acceptance[]>((all, entry) => entry.accepted.concat(all), [])
      .map(({ from, to, excuses, ...record }) => record);
    if (judged) requirements.push(Object.assign(judged, memory, accepted.length > 0 ? { accepted } : {}));
    else if (views[0]?.excluded.has(id)) {
      const exclusion = joinedExclusion(
        views.flatMap(({ target, excluded: all }) => (all.has(id) ? [[target, all.get(id) as Exclusion]] : [])),
      );
      const { clauses, ...written } = listed(requirement);
      excluded.push({ ...written, ...memory, ...exclusion });
    }
  }
  return { requirements, excluded };
}

function countsOf(standings: Standing[], excluded: number): Counts {
  const signed = standings.filter((standing) => standing.signed).length;
  return { ...summarise(standings), ...(excluded > 0 && { excluded }), ...(signed > 0 && { signed }) };
}

export function summaryOf(requirements: Joined[], excluded: number, targets: string[]): Summary {
  const countsOn = (target: string) => {
    const standings = requirements.flatMap(({ targets: all }) =>
      all?.[target] && 'status' in all[target] ? all[target] : [],
    );
    return countsOf(standings, excluded + requirements.length - standings.length);
  };
  const byTarget = targets.length > 0 && { targets: Object.fromEntries(targets.map((name) => [name, countsOn(name)])) };
  return { ...countsOf(requirements, excluded), ...byTarget };
}
