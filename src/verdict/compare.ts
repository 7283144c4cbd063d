import type { BaselineCheck, BaselineEntry, Transition } from '../model/baseline.ts';
import { broke, held, type Outcome } from '../model/check.ts';
import type { Place } from '../model/diagnostic.ts';
import { type Assessed, isStale } from './assess.ts';

export const OUTCOME_RANK: Record<Outcome, number> = { pass: 3, partial: 2, missing: 1, blocked: 1, fail: 0, error: 0 };
export const STATUS_RANK = { pass: 2, partial: 1, gap: 0, removed: -1 };

export interface Setback extends Transition, Place {
  id: string;
  message: string;
}

type State = Pick<BaselineCheck, 'outcome' | 'missing'>;

/** What a check lacks counts only where that is what decided its outcome. */
export const missingItems = ({ outcome, missing }: State): string[] =>
  outcome === 'partial' || outcome === 'missing' ? missing : [];

export function stateOf(check: State): string {
  const items = missingItems(check).toSorted();
  return items.length > 0 ? `${check.outcome} (${items.join('; ')})` : check.outcome;
}

function newlyMissing(before: State, now: State): string[] {
  if (before.outcome !== 'partial' && before.outcome !== 'missing') return [];
  const items = missingItems(now);
  // Once absent evidence arrives, learning what it lacks is progress.
  const arrived = OUTCOME_RANK[now.outcome] > OUTCOME_RANK[before.outcome];
  if (arrived && !before.missing.every((item) => items.includes(item))) return [];
  return items.filter((item) => !before.missing.includes(item));
}

function checkSetbacks({ requirement, checks }: Assessed, entries: BaselineEntry[]): Setback[] {
  const { id } = requirement;
  const setbacks: Setback[] = [];
  const known = entries.flatMap((entry) => entry.checks);
  const knownNames = new Set(known.map(({ name }) => name));
  const current = new Map(checks.map((check) => [check.name, check]));
  const added = checks.filter(({ name }) => !knownNames.has(name));
  // One new check stands in for one that is gone, so that it cannot hide the loss of several.
  let replacements = added.filter(({ outcome }) => outcome === 'pass').length;

  for (const before of known) {
    const now = current.get(before.name);
    const step = { id, check: before.name, from: stateOf(before) };
    if (!now) {
      if (!held(before.outcome) || replacements-- > 0) continue;
      const message = `The check "${before.name}" held, and is gone.`;
      setbacks.push({
        ...step,
        rule: 'check-removed',
        to: 'gone',
        message,
        file: requirement.file,
        line: requirement.line,
      });
      continue;
    }
    const lower = OUTCOME_RANK[now.outcome] < OUTCOME_RANK[before.outcome];
    const lacking = newlyMissing(before, now);
    if (!lower && lacking.length === 0) continue;
    const what = lower ? `went from ${before.outcome} to ${now.outcome}` : `now also lacks: ${lacking.join('; ')}`;
    const message = `"${now.name}" ${what}.`;
    setbacks.push({ ...step, rule: 'regressed', to: stateOf(now), message, file: now.file, line: now.line });
  }
  for (const { name, outcome, file, line } of added) {
    if (outcome !== 'error' && (outcome !== 'fail' || requirement.gap !== undefined)) continue;
    const message = `The new check "${name}" ${outcome === 'fail' ? 'fails' : 'is an error'}.`;
    setbacks.push({ id, rule: 'new-failure', check: name, from: 'new', to: outcome, message, file, line });
  }
  return setbacks;
}

/** Every way in which a requirement's own checks and text fall short of its entries. */
export function setbacksOf(assessed: Assessed, entries: BaselineEntry[]): Setback[] {
  const { requirement, checks, clauses } = assessed;
  const { id, file, line, hash, gap } = requirement;
  const setbacks = checkSetbacks(assessed, entries);
  const add = (rule: Transition['rule'], from: string, to: string, message: string) =>
    setbacks.push({ id, rule, from, to, message, file, line });

  for (const entry of entries.filter((known) => isStale(known, requirement))) {
    add('stale', entry.hash, hash, 'Its text has changed since its checks were accepted.');
  }
  if (entries.some(({ status }) => status === 'pass')) {
    // Where a check has dropped or gone, that finding already explains the unproven clauses.
    const explained = setbacks.some(({ check }) => check !== undefined) || checks.length === 0;
    const unproven = clauses.filter(({ state }) => state === 'unproven').length;
    if (unproven > 0 && !explained) {
      add('uncovered', 'pass', 'uncovered', `It passed, and now no passing check covers ${unproven} of its clauses.`);
    }
    if (gap !== undefined) add('known-gap', 'pass', 'known-gap', 'It passed, and is now marked as a known gap.');
  }
  return setbacks;
}

export const removalOf = ({ id, hash }: BaselineEntry): Setback => ({
  id,
  rule: 'removed',
  from: hash,
  to: 'gone',
  message: 'It is in the baseline but in no spec, and no `was` claims it.',
});

const wasBroken = (check?: BaselineCheck) => !!check && broke(check.outcome);

/** What has got better than its entries say, if anything has. */
export function improvementOf({ checks, own }: Assessed, entries: BaselineEntry[]): string | undefined {
  const known = new Map(entries.flatMap((entry) => entry.checks).map((check) => [check.name, check]));
  const status = entries[0]?.status ?? 'gap';
  // A failing check that is now blocked raises the status, though nothing has been mended.
  const masked = checks.some(({ name, outcome }) => outcome === 'blocked' && wasBroken(known.get(name)));
  if (!masked && STATUS_RANK[own.status] > STATUS_RANK[status]) return `It went from ${status} to ${own.status}.`;
  for (const now of checks) {
    const before = known.get(now.name);
    if (!before) {
      if (held(now.outcome)) return `The new check "${now.name}" holds.`;
    } else if (now.outcome !== 'blocked' && OUTCOME_RANK[now.outcome] > OUTCOME_RANK[before.outcome]) {
      return `"${now.name}" went from ${before.outcome} to ${now.outcome}.`;
    } else if (now.outcome === before.outcome && missingItems(before).some((item) => !now.missing.includes(item))) {
      if (newlyMissing(before, now).length === 0) return `"${now.name}" lacks less than it did.`;
    }
  }
  return undefined;
}
