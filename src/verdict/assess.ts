import type { Baseline, BaselineEntry } from '../model/baseline.ts';
import { type CheckResult, held } from '../model/check.ts';
import type { Clause } from '../model/report.ts';
import type { Requirement } from '../model/requirement.ts';
import { judgeClauses } from './clauses.ts';
import { type Standing, standingOf } from './status.ts';

/** A requirement with its checks, before any baseline or child is taken into account. */
export interface Checked {
  requirement: Requirement;
  checks: CheckResult[];
}

export interface Assessed extends Checked {
  clauses: Clause[];
  /** By its own checks, and as if its text were accepted: what `accept` would record. */
  own: Standing;
  /** With staleness and its children: what reports show. */
  standing: Standing;
  children: string[];
}

/** The entries that a requirement answers for: its own, and those of its former IDs. */
export const entriesFor = ({ id, was }: Requirement, baseline: Baseline): BaselineEntry[] =>
  [id, ...was]
    .map((known) => baseline.get(known))
    .filter((entry): entry is BaselineEntry => !!entry && entry.status !== 'removed');

export const isStale = (entry: BaselineEntry, { hash }: Requirement): boolean =>
  entry.hash !== hash && entry.checks.some(({ outcome }) => held(outcome));

/** Only the requirements that have children. */
export function childrenByParent(requirements: Requirement[]): Map<string, string[]> {
  const children = new Map<string, string[]>();
  for (const { id, refines } of requirements.filter(({ refines }) => refines.length > 0)) {
    for (const parent of new Set(refines))
      children
        .set(parent, children.get(parent) ?? [])
        .get(parent)
        ?.push(id);
  }
  return children;
}

/** IDs with each child before its parents. Those on or above a cycle are left out. */
export function childrenFirst(requirements: Requirement[]): string[] {
  const parents = new Map(
    requirements.filter(({ refines }) => refines.length > 0).map(({ id, refines }) => [id, new Set(refines)]),
  );
  const waiting = new Map([...childrenByParent(requirements)].map(([id, children]) => [id, children.length]));
  const order = requirements.map(({ id }) => id).filter((id) => !waiting.has(id));
  for (const id of order) {
    for (const parent of parents.get(id) ?? []) {
      const left = (waiting.get(parent) ?? 0) - 1;
      waiting.set(parent, left);
      if (left === 0) order.push(parent);
    }
  }
  return order;
}

export function assess(all: Checked[], baseline: Baseline): Map<string, Assessed> {
  const requirements = all.map(({ requirement }) => requirement);
  const children = childrenByParent(requirements);
  const assessed = new Map<string, Assessed>();
  for (const { requirement, checks } of all) {
    const clauses = judgeClauses(requirement, checks);
    const own = standingOf({ checks, clauses, children: [], stale: false, gap: requirement.gap });
    const { id } = requirement;
    assessed.set(id, { requirement, checks, clauses, own, standing: own, children: children.get(id) ?? [] });
  }
  for (const id of childrenFirst(requirements)) {
    const item = assessed.get(id) as Assessed;
    const { requirement, checks, clauses } = item;
    const stale = entriesFor(requirement, baseline).some((entry) => isStale(entry, requirement));
    if (!stale && item.children.length === 0) continue;
    const below = item.children.map((child) => ({ id: child, ...(assessed.get(child) as Assessed).standing }));
    item.standing = standingOf({ checks, clauses, children: below, stale, gap: requirement.gap });
  }
  return assessed;
}

/** The same checks, but each blocked one has the outcome that the baseline knows for it. */
export function unblocked(all: Checked[], baselines: Baseline[]): Checked[] {
  return all.map(({ requirement, checks }) => ({
    requirement,
    checks: checks.map((check) => {
      if (check.outcome !== 'blocked') return check;
      const known = baselines
        .flatMap((baseline) => entriesFor(requirement, baseline))
        .flatMap((entry) => entry.checks)
        .find(({ name, outcome }) => name === check.name && outcome !== 'blocked');
      return known ? { ...check, outcome: known.outcome, missing: known.missing } : check;
    }),
  }));
}
