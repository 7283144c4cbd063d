import { type Baseline, type BaselineEntry, kinship, type LockedStatus } from '../../model/baseline.ts';
import { formerHashOf } from '../../model/citation.ts';
import { distinct, groupPairs } from '../../model/group-by.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { View } from './assess.ts';
import type { Case, TargetName } from '../case/case.ts';
import { STATUS_RANK } from '../case/ranks.ts';
import { scopeOf } from './selection.ts';
import { lockedForm } from '../baseline/check-states.ts';
import { recordsOf } from '../baseline/acceptance.ts';
import { lockedSide } from '../baseline/locked.ts';

/** What an entry holds for one target. */
type TargetEntry = Pick<BaselineEntry, 'checks'> & { target: TargetName; status: LockedStatus; proven: string[] };

function partOf({ id }: Requirement, { target, assessed }: View): TargetEntry {
  const item = assessed.get(id);
  if (!item) return { target, status: 'excluded', checks: [], proven: [] };
  const { status } = item.own;
  const proven =
    status === 'pass' ? [] : item.clauses.filter(({ state }) => state === 'proven').map(({ text }) => text);
  return { target, status, checks: item.checks.map(lockedForm), proven };
}

/** `earlier` holds its entries so far, under its present and former IDs. */
function entryOf(
  requirement: Requirement,
  parts: TargetEntry[],
  earlier: BaselineEntry[],
  isParent: boolean,
): BaselineEntry {
  const { id, hash, was, permalinkFolder } = requirement;
  const statuses = parts.map(({ status }) => status).filter((status) => status !== 'excluded');
  const checks = parts.flatMap((part) => part.checks);
  const proven = parts.flatMap(({ target, proven }) => proven.map((clause) => ({ clause, ...(target && { target }) })));
  const formerHash = formerHashOf(requirement, earlier);
  return {
    id,
    status: statuses.sort((a, b) => STATUS_RANK[a] - STATUS_RANK[b])[0] ?? 'excluded',
    hash,
    ...(formerHash && { formerHash }),
    ...(permalinkFolder && { permalinkFolder }),
    was: [...new Set([...was, ...earlier.flatMap((entry) => entry.was)])].filter((former) => former !== id),
    ...kinship(requirement, isParent && parts.some((part) => part.checks.length === 0)),
    ...(parts[0]?.target !== undefined && {
      targets: Object.fromEntries(parts.map(({ target, status }) => [target, status])),
    }),
    ...(proven.length > 0 && { proven }),
    checks: distinct(checks, ({ name, target }) => JSON.stringify([name, target])),
    accepted: recordsOf(earlier),
  };
}

/** The part of its entry that a waiver for this target alone keeps. */
function keptPart(requirement: Requirement, now: TargetEntry, before: Baseline): TargetEntry {
  const { target } = now;
  const [entry] = lockedSide(before, target).entriesFor(requirement);
  const shared = now.checks.filter((check) => check.target === undefined);
  const own = (entry?.checks ?? []).filter(({ name }) => !shared.some((check) => check.name === name));
  return {
    target,
    status: (entry?.status ?? 'gap') as LockedStatus,
    checks: [...shared, ...own.map((check) => ({ ...check, target }))],
    proven: entry?.proven?.map(({ clause }) => clause) ?? [],
  };
}

/** Each requirement in scope as it stands now, but for the entries and targets that `kept` is about. */
export function recordRequirements(
  before: Baseline,
  views: View[],
  kept: { id: string; target?: string }[],
  given: Pick<Case, 'requirements' | 'filters' | 'baseline' | 'base'>,
): Baseline {
  const baseline = new Map(before);
  const inScope = scopeOf(given.filters, given);
  const parents = new Set(given.requirements.flatMap(({ refines }) => refines));
  const viewed = new Set(views.map(({ target }) => target));
  const keptOn = groupPairs(kept.map(({ id, target }) => [id, viewed.has(target) ? target : undefined]));
  for (const requirement of given.requirements) {
    const { id, was } = requirement;
    const targets = keptOn.get(id) ?? [];
    if (!inScope(id) || targets.includes(undefined)) continue;
    const parts = views
      .map((view) => partOf(requirement, view))
      .map((part) => (targets.includes(part.target) ? keptPart(requirement, part, before) : part));
    const earlier = [...was, id].flatMap((known) => before.get(known) ?? []);
    for (const former of was) baseline.delete(former);
    baseline.set(id, entryOf(requirement, parts, earlier, parents.has(id)));
  }
  return baseline;
}
