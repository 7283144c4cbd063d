import type { Baseline, BaselineEntry } from '../model/baseline.ts';
import type { Requirement } from '../model/requirement.ts';
import { reasonFor, recordsBeyond, recordsOf } from './acceptance.ts';
import { type Assessed, entriesFor } from './assess.ts';
import { type Case, scopeOf } from './case.ts';
import { removalOf, type Setback, setbacksOf } from './compare.ts';

export interface JudgedSetback extends Setback {
  /** The reason that this change recorded for it. */
  accepted?: string | undefined;
}

export const subjectOf = ({ id, rule, check }: { id?: string; rule: string; check?: string }): string =>
  JSON.stringify([id, check === undefined ? rule : { check }]);

/** The entries that no requirement answers for, tombstones among them. */
export function orphanedEntries(requirements: Requirement[], baseline: Baseline): BaselineEntry[] {
  const claimed = new Set(requirements.flatMap(({ id, was }) => [id, ...was]));
  return [...baseline.values()].filter(({ id }) => !claimed.has(id));
}

export function setbacksAgainst(baseline: Baseline, assessed: Map<string, Assessed>, given: Case): Setback[] {
  const inScope = scopeOf(given.filters);
  return [
    ...[...assessed.values()]
      .filter(({ requirement }) => inScope(requirement.id))
      .flatMap((item) => setbacksOf(item, entriesFor(item.requirement, baseline))),
    ...orphanedEntries(given.requirements, baseline)
      .filter(({ id, status }) => status !== 'removed' && inScope(id))
      .map(removalOf),
  ];
}

/** Setbacks against the base's lock, each with the reason that `working` has and the base lacks. */
export function setbacksSinceBase(working: Baseline, assessed: Map<string, Assessed>, given: Case): JudgedSetback[] {
  const { base } = given;
  if (!base) return [];
  const heirs = new Map([...working.values()].flatMap(({ id, was }) => was.map((former) => [former, id] as const)));
  return setbacksAgainst(base.baseline, assessed, given).map((setback) => {
    const ids = [setback.id, ...(assessed.get(setback.id)?.requirement.was ?? [])];
    const records = (baseline: Baseline) => recordsOf(ids.map((id) => baseline.get(id)));
    const heir = setback.rule === 'removed' ? heirs.get(setback.id) : undefined;
    // The working lock remembers a rename for links, but only the attribute carries the base's checks over.
    const advice = heir ? ` Keep it in the \`was\` of ${heir} until this change is merged.` : '';
    return {
      ...setback,
      message: setback.message + advice,
      accepted: reasonFor(setback, recordsBeyond(records(working), records(base.baseline))),
    };
  });
}

/** With a base, the working lock still counts: what falls short of it would fail as soon as it is merged. */
export function allSetbacks(assessed: Map<string, Assessed>, given: Case): JudgedSetback[] {
  const working = given.baseline ?? new Map();
  const sinceBase = setbacksSinceBase(working, assessed, given);
  if (given.base && !given.baseline) return sinceBase;
  const open = new Set(sinceBase.filter(({ accepted }) => accepted === undefined).map(subjectOf));
  return [...sinceBase, ...setbacksAgainst(working, assessed, given).filter((one) => !open.has(subjectOf(one)))];
}
