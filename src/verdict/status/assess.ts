import type { Baseline } from '../../model/baseline.ts';
import type { CheckResult } from '../../model/check.ts';
import type { Clause, Exclusion, Standing } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { workingBaseline } from '../baseline/before.ts';
import { entriesNamed, lockedSide, staleEntries } from '../baseline/locked.ts';
import { baselinesOf, type Case, isReportTarget, requirementsOn, type TargetName, targetsOf } from '../case/case.ts';
import { judgeClauses, verifyQuotes } from './clauses.ts';
import { exclusionsOf } from '../case/exclusions.ts';
import { childrenByParent, childrenFirst } from '../case/family.ts';
import { isBlockedFailure, type StandIn } from '../baseline/check-states.ts';
import { standingOf } from './status.ts';

export interface Assessed {
  requirement: Requirement;
  checks: CheckResult[];
  clauses: Clause[];
  /** By its own checks, and as if its text were accepted: what `accept` would record. */
  own: Standing;
  /** With staleness and its children: what reports show. */
  standing: Standing;
  /** Those that apply. */
  children: string[];
}

/** The project as one target sees it. */
export interface View {
  target: TargetName;
  assessed: Map<string, Assessed>;
  excluded: Map<string, Exclusion>;
}

/** Gives each requirement its results. A check that a baseline lists in a broken file is an error. */
export function attachResults(given: Case): Map<string, CheckResult[]> {
  const results = new Map<string, CheckResult[]>(given.requirements.map(({ id }) => [id, []]));
  for (const { requirements, ...result } of given.results) for (const id of requirements) results.get(id)?.push(result);
  const broken = new Set(given.checkFiles.filter((checkFile) => checkFile.broken).map(({ file }) => file));
  const baselines = broken.size > 0 ? baselinesOf(given) : [];

  for (const requirement of given.requirements) {
    const { id, was } = requirement;
    const checks = (results.get(id) ?? []).map((check) => verifyQuotes(requirement, check));
    const locked = baselines.flatMap((baseline) => entriesNamed(baseline, id, was).flatMap((entry) => entry.checks));
    for (const { name, file, target } of locked) {
      if (!broken.has(file) || checks.some((check) => check.name === name && check.target === target)) continue;
      const error = { message: `${file} could not be loaded, or declares no check.`, file };
      const unrun = { outcome: 'error' as const, assertions: [], receipts: [], missing: [], error };
      checks.push({ name, file, line: 1, ...unrun, ...(target && { target }) });
    }
    results.set(id, checks);
  }
  return results;
}

/** What stands in for a blocked check. */
type Unblock = (check: CheckResult, requirement: Requirement, target: TargetName) => StandIn;

/** Gives a blocked check the outcome that a baseline knows for it. `keepFailures` spares one whose assertion failed. */
export const unblocking =
  (baselines: Baseline[], keepFailures = false): Unblock =>
  (check, requirement, target) => {
    if (keepFailures && isBlockedFailure(check)) return check;
    const known = baselines
      .flatMap((baseline) => lockedSide(baseline, target).entriesFor(requirement))
      .flatMap((entry) => entry.checks)
      .find(({ name, outcome }) => name === check.name && outcome !== 'blocked');
    if (!known) return check;
    const { outcome, missing } = known;
    return { ...check, outcome, missing, lockedMissing: missing, failures: undefined, standsFor: known };
  };

interface Viewpoint {
  target?: TargetName;
  exclusionOf?: (id: string, target: TargetName) => Exclusion | undefined;
  /** Without one, no text is stale. */
  baseline?: Baseline | undefined;
}

/** Assesses the requirements that apply. */
export function viewOf(all: Requirement[], checksOf: (one: Requirement) => CheckResult[], from: Viewpoint = {}): View {
  const { target, exclusionOf, baseline } = from;
  const excluded = new Map<string, Exclusion>();
  const requirements = all.filter(({ id }) => {
    const exclusion = exclusionOf?.(id, target);
    return !(exclusion && excluded.set(id, exclusion));
  });
  const children = childrenByParent(requirements);
  const assessed = new Map<string, Assessed>();
  for (const requirement of requirements) {
    const checks = checksOf(requirement);
    const clauses = judgeClauses(requirement, checks);
    const { id, gap, blanks } = requirement;
    const own = standingOf({ checks, clauses, children: [], stale: false, gap, blanks });
    assessed.set(id, { requirement, checks, clauses, own, standing: own, children: children.get(id) ?? [] });
  }
  const locked = lockedSide(baseline);
  for (const id of childrenFirst(requirements)) {
    const item = assessed.get(id);
    if (!item) continue;
    const { requirement, checks, clauses } = item;
    const stale = staleEntries(requirement, locked).length > 0;
    if (!stale && item.children.length === 0) continue;
    const below = item.children.map((child) => ({ id: child, ...(assessed.get(child) as Assessed).standing }));
    const { gap, blanks } = requirement;
    item.standing = standingOf({ checks, clauses, children: below, stale, gap, blanks });
  }
  return { target, excluded, assessed };
}

/** A view for each target whose checks run here. A check with no target counts for all of them. */
export function viewsOf(given: Case, results = attachResults(given), unblock?: Unblock): View[] {
  const exclusionOf = exclusionsOf(given);
  const targets = targetsOf(given).filter((target) => !isReportTarget(given, target));
  return targets.map((target) => {
    const checksOf = (requirement: Requirement) =>
      (results.get(requirement.id) ?? [])
        .filter((check) => (check.target ?? target) === target)
        .map((check) => (unblock && check.outcome === 'blocked' ? unblock(check, requirement, target) : check));
    return viewOf(requirementsOn(given, target), checksOf, { target, exclusionOf, baseline: workingBaseline(given) });
  });
}

/** A requirement in each view where it applies. */
export const everywhere = (views: View[], id: string): (Assessed & { target: TargetName })[] =>
  views.flatMap(({ target, assessed }) => {
    const item = assessed.get(id);
    return item ? [Object.assign({ target }, item)] : [];
  });
