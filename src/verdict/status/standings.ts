import type { Acceptance, Baseline, BaselineEntry } from '../../model/baseline.ts';
import type { BoundResult, CheckResult } from '../../model/check.ts';
import { formerHashOf } from '../../model/citation.ts';
import {
  type Clause,
  type Counts,
  type ExcludedRequirement,
  type JudgedRequirement,
  type Standing,
  summarise,
  type Summary,
} from '../../model/report.ts';
import { listed, type Requirement } from '../../model/requirement.ts';
import { everywhere, type View } from './assess.ts';
import { entriesNamed } from '../baseline/locked.ts';
import { STATUS_RANK } from '../case/ranks.ts';

const CLAUSE_STATES: Clause['state'][] = ['failing', 'unproven', 'proven'];

/** The worst status, with the reasons of every target. A reason that not all of them have names those that do. */
export function worstOf(all: (Standing & { target?: string | undefined })[]): Standing {
  const rank = ({ failing, status }: Standing) => (failing ? -1 : STATUS_RANK[status]);
  const sorted = all.toSorted((a, b) => rank(a) - rank(b));
  const [{ status, failing }] = sorted as [Standing];
  const said = new Map(sorted.flatMap(({ reasons }) => reasons).map((reason) => [reason.message, reason]));
  const reasons = [...said.values()].map(({ kind, message }) => {
    const targets = all
      .filter((one) => one.reasons.some((reason) => reason.message === message))
      .map(({ target }) => target);
    return { kind, message: targets.length < all.length ? `${message} (${targets.join(', ')})` : message };
  });
  const signed = status === 'pass' && all.some((one) => one.signed);
  return { status, reasons, ...(failing && { failing }), ...(signed && { signed }) };
}

/** What the lock remembers for links: former IDs outlive the attribute, and a former hash lasts while the text does. */
function remembered(requirement: Requirement, entries: BaselineEntry[], present: Set<string>) {
  const formerHash = formerHashOf(requirement, entries);
  const former = entries.reduce((all, { was }) => all.concat(was), requirement.was);
  return {
    was: former.length === 0 ? former : [...new Set(former)].filter((id) => !present.has(id)),
    ...(formerHash && { formerHash }),
  };
}

type Results = Map<string, CheckResult[]>;
export type Joined = Omit<JudgedRequirement, 'waivers' | 'codeTags'>;

/** The lock's form of a result may hold another check's secret. */
const shown = (checks: (CheckResult & Pick<BoundResult, 'lockedMissing'>)[]): CheckResult[] =>
  checks.some(({ lockedMissing }) => lockedMissing) ? checks.map(({ lockedMissing, ...check }) => check) : checks;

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
  const checks = shown((results.get(id) ?? []).filter((check) => counted.has(check)));
  const targets = views.map(({ target, assessed, excluded }) => [
    target,
    assessed.get(id)?.standing ?? { excluded: excluded.get(id) },
  ]);
  return {
    ...listed(requirement),
    ...worstOf(items.map(({ standing, target }) => ({ ...standing, target }))),
    clauses: clauses.map(({ text }, index) => ({
      text,
      state: CLAUSE_STATES.find((state) => items.some((item) => item.clauses[index]?.state === state)) ?? 'unproven',
    })),
    checks,
    children: [...new Set(items.flatMap((item) => item.children))],
    targets: Object.fromEntries(targets),
  };
}

/** Each requirement over all targets. One that applies to none is excluded. */
export function joinViews(shown: Requirement[], views: View[], results: Results, baseline: Baseline | undefined) {
  const present = new Set(
    views.slice(0, 1).flatMap(({ assessed, excluded }) => [...assessed.keys(), ...excluded.keys()]),
  );
  const requirements: Joined[] = [];
  const excluded: ExcludedRequirement[] = [];
  for (const requirement of shown) {
    const { id, was } = requirement;
    const entries = entriesNamed(baseline, id, was);
    const memory = remembered(requirement, entries, present);
    const judged = joined(requirement, views, results);
    const exclusion = views[0]?.excluded.get(id);
    const accepted = entries
      .reduce<Acceptance[]>((all, entry) => entry.accepted.concat(all), [])
      .map(({ from, to, excuses, ...record }) => record);
    if (judged) requirements.push(Object.assign(judged, memory, accepted.length > 0 ? { accepted } : {}));
    else if (exclusion) {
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
