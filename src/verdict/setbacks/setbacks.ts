import type { Baseline, BaselineEntry } from '../../model/baseline.ts';
import type { View } from '../assess.ts';
import { reasonFor, recordsSinceBase } from '../baseline/acceptance.ts';
import { baselineAt } from '../baseline/before.ts';
import { lockedSide, orphanedEntries, staleEntries } from '../baseline/locked.ts';
import type { Base, Case } from '../case.ts';
import { scopeOf } from '../selection.ts';
import { setbacksOf } from '../compare/checks.ts';
import { droppedTargets, exclusionSetbacks } from '../compare/exclusions.ts';
import { isAsLocked, pairChecks } from '../compare/pairing.ts';
import { type JudgedSetback, type Setback, subjectOf } from './setback.ts';
import { indexProofs, proofSetbacks } from '../compare/proofs.ts';
import { unlinkings } from '../compare/links.ts';

const removalOf = ({ id, hash }: BaselineEntry): Setback => ({
  id,
  rule: 'removed',
  from: hash,
  to: 'gone',
  message: 'It is in the baseline but in no spec, and no `was` claims it.',
});

function rewordings(baseline: Baseline, { requirements }: Case): Setback[] {
  return requirements.flatMap((requirement) =>
    staleEntries(requirement, lockedSide(baseline)).map((entry): Setback => {
      const { id, file, line } = requirement;
      const through = entry.checks.length > 0 ? 'its checks were' : 'it was';
      const message = `Its text has changed since ${through} accepted.`;
      return { id, rule: 'stale', from: entry.hash, to: requirement.hash, message, file, line };
    }),
  );
}

/** What one target has lost. `base` is set when the baseline is the base's. */
function setbacksIn(view: View, baseline: Baseline, given: Case, base?: Base): Setback[] {
  const locked = lockedSide(baseline, view.target);
  const changesProofs = !!base && !!given.proofs?.before.length;
  const proofsOf = indexProofs(base && given.proofs);
  const inScope = scopeOf(given.filters, given);
  return given.requirements.flatMap((requirement) => {
    if (!inScope(requirement.id)) return [];
    const item = view.assessed.get(requirement.id);
    if (!item) return exclusionSetbacks(requirement, view, baseline);
    const entries = locked.entriesFor(requirement);
    if (!changesProofs && isAsLocked(item, entries)) return [];
    const pairing = pairChecks(entries, item.checks, !!given.unboundFailures?.length);
    const setbacks = setbacksOf(item, entries, pairing, locked);
    return base ? [...setbacks, ...proofSetbacks(item, proofsOf(item, view.target), pairing, setbacks)] : setbacks;
  });
}

export function setbacksAgainst(baseline: Baseline, views: View[], given: Case, base?: Base): JudgedSetback[] {
  const applying = (id: string) => views.filter(({ excluded }) => !excluded.has(id)).map(({ target }) => target);
  const shared = new Map<string, JudgedSetback>();
  for (const view of views) {
    for (const setback of setbacksIn(view, baseline, given, base)) {
      const key = JSON.stringify([subjectOf(setback), setback.rule, setback.from, setback.to]);
      const known = shared.get(key) ?? { ...setback, on: [] };
      shared.set(key, { ...known, on: [...new Set([...known.on, view.target])] });
    }
  }
  // What every target has lost alike is said once.
  const byTarget = [...shared.values()].flatMap((setback) => {
    const everyTarget = setback.rule === 'excluded' ? views.length : applying(setback.id).length;
    if (setback.target !== undefined || setback.on.length >= everyTarget) return setback;
    return setback.on.map((target) => ({ ...setback, target, on: [target] }));
  });

  const inScope = scopeOf(given.filters, given);
  const overall = [
    ...[...rewordings(baseline, given), ...unlinkings(baseline, views, given, base)].filter(
      ({ id }) => applying(id).length,
    ),
    ...(given.target === undefined ? droppedTargets(baseline, views, given) : []),
    ...orphanedEntries(given.requirements, baseline)
      .filter(({ status }) => status !== 'removed')
      .map(removalOf),
    ...(base ? (given.signOffSetbacks ?? []) : []).map((one): Setback => ({ ...one, rule: 'check-removed' })),
  ];
  return [
    ...byTarget,
    ...overall
      .filter(({ id }) => inScope(id))
      .map((one) => ({ ...one, on: one.target ? [one.target] : applying(one.id) })),
  ];
}

/** Setbacks against the base, each with the reason that `working` has and the base lacks. */
export function setbacksSinceBase(working: Baseline, views: View[], given: Case): JudgedSetback[] {
  const { base } = given;
  if (!base) return [];
  const heirs = new Map([...working.values()].flatMap(({ id, was }) => was.map((former) => [former, id] as const)));
  const recordsOf = recordsSinceBase(working, given);
  return setbacksAgainst(baselineAt(base), views, given, base).map((setback) => {
    const heir = setback.rule === 'removed' ? heirs.get(setback.id) : undefined;
    // The working lock remembers a rename for links, but only the attribute carries the base's checks over.
    const advice = heir ? ` Keep it in the \`was\` of ${heir} until this change is merged.` : '';
    return { ...setback, message: setback.message + advice, accepted: reasonFor(setback, recordsOf(setback.id)) };
  });
}

/** With a base, the working lock still counts: what falls short of it would fail as soon as it is merged. */
export function allSetbacks(views: View[], given: Case): JudgedSetback[] {
  const working = given.baseline ?? new Map();
  const sinceBase = setbacksSinceBase(working, views, given);
  if (given.base && !given.baseline) return sinceBase;
  const open = new Set(sinceBase.filter(({ accepted }) => accepted === undefined).map(subjectOf));
  return [...sinceBase, ...setbacksAgainst(working, views, given).filter((one) => !open.has(subjectOf(one)))];
}
