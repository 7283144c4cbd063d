import type { Baseline, BaselineCheck, BaselineEntry } from '../../model/baseline.ts';
import { broke, held } from '../../model/check.ts';
import { distinct } from '../../model/group-by.ts';
import { memoize } from '../../model/memoize.ts';
import { remembering } from '../../model/remembering.ts';
import type { Status } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { childrenByParent, childrenFirst, reachable } from '../case/family.ts';
import { OUTCOME_RANK } from '../case/ranks.ts';

type Named = Pick<Requirement, 'id' | 'was'>;

/** What a baseline says of one target, or of all together. */
export interface Locked {
  /** The entries that a requirement answers for: its own, and those of its former IDs. */
  entriesFor(requirement: Named): BaselineEntry[];
  /** With its children. */
  statusOf(id: string): Status;
  /** Whether a check of its own or of a descendant held. */
  held(id: string): boolean;
}

const bestFirst = (a: BaselineCheck, b: BaselineCheck) => OUTCOME_RANK[b.outcome] - OUTCOME_RANK[a.outcome];
const worstOfEachName = (checks: BaselineCheck[]) => distinct(checks.toSorted(bestFirst), ({ name }) => name);

/** A target that the entry does not list is new, and has proven only what all targets share. */
function entryOn(entry: BaselineEntry, target: string | undefined): BaselineEntry {
  if (!entry.targets) return entry;
  if (target === undefined) return { ...entry, checks: worstOfEachName(entry.checks) };
  const status = entry.targets[target] ?? (entry.status === 'excluded' ? 'excluded' : 'gap');
  const counts = (one: { target?: string }) => status !== 'excluded' && (one.target ?? target) === target;
  return { ...entry, status, checks: entry.checks.filter(counts), proven: entry.proven?.filter(counts) };
}

function rollUp(entries: Map<string, BaselineEntry>): Map<string, Status> {
  const applying = [...entries.values()].filter(({ status }) => status !== 'excluded');
  const children = childrenByParent(applying);
  const statuses = new Map<string, Status>();
  const failing = new Set<string>();
  for (const id of childrenFirst(applying)) {
    const { status = 'gap', checks = [], restsOnChildren } = entries.get(id) ?? {};
    const below = (children.get(id) ?? []).map((child) => (failing.has(child) ? 'fail' : statuses.get(child)));
    if (checks.some(({ outcome }) => broke(outcome)) || below.includes('fail')) failing.add(id);
    const own = status === 'pass' || status === 'partial' ? status : 'gap';
    const all = restsOnChildren && checks.length === 0 && below.length > 0 ? below : [own, ...below];
    const isAll = (wanted: Status) => all.every((one) => one === wanted);
    statuses.set(id, failing.has(id) || isAll('gap') ? 'gap' : isAll('pass') ? 'pass' : 'partial');
  }
  return statuses;
}

/** Asked several times for each requirement, most of which have no former ID. */
export function entriesNamed(baseline: Baseline | undefined, id: string, was: string[]): BaselineEntry[] {
  const own = baseline?.get(id);
  const entries = own ? [own] : [];
  return was.length === 0 ? entries : [...entries, ...was.flatMap((former) => baseline?.get(former) ?? [])];
}

function readSide(baseline: Baseline, target: string | undefined): Locked {
  const entries = new Map<string, BaselineEntry>();
  for (const entry of baseline.values()) if (entry.status !== 'removed') entries.set(entry.id, entryOn(entry, target));
  let statuses: Map<string, Status> | undefined;
  let holding: Set<string> | undefined;
  const holdsItself = ({ checks }: BaselineEntry) => checks.some(({ outcome }) => held(outcome));
  const holders = () => [...baseline.values()].filter(holdsItself).map(({ id }) => id);
  return {
    entriesFor: ({ id, was }) => entriesNamed(entries, id, was),
    statusOf: (id) => (statuses ??= rollUp(entries)).get(id) ?? 'gap',
    held: (id) => (holding ??= reachable(holders(), (one) => entries.get(one)?.refines)).has(id),
  };
}

const NONE: Baseline = new Map();
const sidesOf = remembering((baseline: Baseline) => memoize((target?: string) => readSide(baseline, target)));

/** The baseline must not change afterwards. */
export const lockedSide = (baseline = NONE, target?: string): Locked => sidesOf(baseline)(target);

/** The entries that say something held, of other text than the requirement has now. */
export const staleEntries = (requirement: Requirement, locked: Locked): BaselineEntry[] =>
  locked.entriesFor(requirement).filter((entry) => entry.hash !== requirement.hash && locked.held(entry.id));

/** The entries that no requirement answers for, tombstones among them. */
export function orphanedEntries(requirements: Named[], baseline: Baseline): BaselineEntry[] {
  const claimed = new Set(requirements.map(({ id }) => id));
  for (const { was } of requirements) for (const former of was) claimed.add(former);
  return [...baseline.values()].filter(({ id }) => !claimed.has(id));
}
