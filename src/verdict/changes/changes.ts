import type { Acceptance, Baseline } from '../../model/baseline.ts';
import { type Change, CHANGE_KINDS, type JudgedWaiver, needsReview } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { everywhere, type View } from '../assess.ts';
import { reasonFor, recordsSinceBase } from '../baseline/acceptance.ts';
import { earlierBaseline } from '../baseline/before.ts';
import { lockedSide } from '../baseline/locked.ts';
import { type Case, requirementsOn } from '../case.ts';
import { scopeOf } from '../selection.ts';
import { lostTargets } from '../compare/exclusions.ts';
import type { JudgedSetback } from '../setbacks/setback.ts';
import { worstOf } from '../standings.ts';
import { groupBy } from '../../model/group-by.ts';
import { someOf } from '../../model/some-of.ts';
import { wordDiff } from '../compare/text-diff.ts';
import { sharedEdits } from './shared.ts';
import { contextComparer, editOf, weakening } from '../compare/texts.ts';
import { statusComparer } from './status-changes.ts';
import { waiverChanges } from '../compare/waivers.ts';

interface Judged {
  views: View[];
  /** The same, with each blocked check at its baseline outcome. */
  unblocked: View[];
  setbacks: JudgedSetback[];
  waivers: JudgedWaiver[];
}

const SHOWN_CHECKS = 5;

function addition({ id }: Requirement, views: View[]): Change[] {
  const items = everywhere(views, id);
  if (items.length === 0) return [];
  const names = [...new Set(items.flatMap(({ checks }) => checks.map(({ name }) => `"${name}"`)))];
  const checked = names.length > 0 ? `, by ${someOf(names, SHOWN_CHECKS)}` : '';
  return [
    {
      id,
      kind: 'added',
      message: `A new requirement; its status is ${worstOf(items.map(({ standing }) => standing)).status}${checked}.`,
    },
  ];
}

/** Returns a function that says what became of a requirement's ID, text and surroundings. */
function specComparer(baseline: Baseline, views: View[], given: Case, recordsOf: (id: string) => Acceptance[]) {
  const earlier = new Map(given.base?.requirements.map((requirement) => [requirement.id, requirement]));
  const compareContext = contextComparer();
  const annotated = views.flatMap(({ target, assessed }) => {
    if (!given.base || !target || !(given.byTarget?.[target] ?? given.base.byTarget?.[target])) return [];
    return { target, assessed, atBase: new Map(requirementsOn(given.base, target).map((one) => [one.id, one])) };
  });
  function editsOf(before: Requirement, now: Requirement): Change[] {
    const shared = editOf(before, now);
    const special = annotated.flatMap(({ target, assessed, atBase }) => {
      const edit = editOf(atBase.get(before.id) ?? before, assessed.get(now.id)?.requirement ?? now);
      return edit && assessed.has(now.id) && JSON.stringify(edit) !== JSON.stringify(shared) ? { ...edit, target } : [];
    });
    return [...(shared ? [shared] : []), ...special];
  }
  return (now: Requirement): Change[] => {
    const { id, was } = now;
    const locked = given.base || was.length > 0 ? undefined : baseline.get(id);
    if (locked && locked.status !== 'removed' && locked.hash === now.hash) return [];
    const atBase = [id, ...was].filter((known) => earlier.has(known));
    const formerIds =
      atBase.length > 0
        ? atBase
        : lockedSide(baseline)
            .entriesFor(now)
            .map((entry) => entry.id);
    if (formerIds.length === 0) return addition(now, views);
    return formerIds.flatMap((former) => {
      const changes: Change[] = former === id ? [] : [{ id, kind: 'renamed', message: `It was ${former}.` }];
      const [before, entry] = [earlier.get(former), baseline.get(former)];
      const from = before?.hash ?? entry?.hash ?? '';
      const reworded = from !== now.hash;
      const reason = reworded && reasonFor({ rule: 'stale', from, to: now.hash }, recordsOf(id));
      const diff = before && reworded ? wordDiff(before.text, now.text) : undefined;
      if (reworded)
        changes.push({
          id,
          kind: 'reworded',
          message: 'Its text changed.',
          ...(diff && { diff }),
          ...(reason && { reason }),
        });
      if (!before) return changes;
      const weaker = weakening(before, now, diff ?? []);
      if (weaker) changes.push({ id, kind: 'weakened', message: weaker, ...(reason && { reason }) });
      return changes.concat(editsOf(before, now), compareContext(before, now));
    });
  };
}

/** What every target saw alike is said once. */
function joinTargets(byView: Change[][], views: View[], id: string): Change[] {
  if (views.length === 1) return byView[0] ?? [];
  const seen = new Map<string, { change: Change; targets: string[] }>();
  for (const [index, changes] of byView.entries()) {
    for (const change of changes) {
      const key = JSON.stringify([change.kind, change.message, change.target]);
      seen.set(key, { change, targets: [...(seen.get(key)?.targets ?? []), views[index]?.target ?? ''] });
    }
  }
  const applying = everywhere(views, id).length;
  return [...seen.values()].flatMap(({ change, targets }) =>
    change.target || change.diff || targets.length >= (change.kind === 'excluded' ? views.length : applying)
      ? [change]
      : targets.map((target) => ({ ...change, target })),
  );
}

/** A target that is gone is named once, with all that passed there. */
function quietlyDropped(
  baseline: Baseline,
  shown: Requirement[],
  setbacks: Map<string, JudgedSetback[]>,
  given: Case,
): Change[] {
  const share = sharedEdits();
  return shown.flatMap((requirement) => {
    const { id } = requirement;
    const [entry] = lockedSide(baseline).entriesFor(requirement);
    return (entry && given.target === undefined ? lostTargets(entry, baseline, given) : [])
      .filter((target) => !setbacks.get(id)?.some((setback) => setback.target === target))
      .map((target) =>
        share(target, {
          id,
          kind: 'excluded',
          target,
          message: `It passed for ${target}, which is no target any more.`,
        }),
      );
  });
}

/** A softened check has not fallen: its change is one to its proof. */
const KINDS: Partial<Record<JudgedSetback['rule'], Change['kind']>> = {
  removed: 'removed',
  excluded: 'excluded',
  'check-softened': 'check-edited',
};

function setbackChange({ id, rule, check, target, message, accepted }: JudgedSetback): Change {
  const subject = { ...(check !== undefined && { check }), ...(target && { target }) };
  const said = rule === 'removed' ? 'It is in no spec any more.' : message;
  return { id, kind: KINDS[rule] ?? 'regressed', message: said, ...subject, ...(accepted && { reason: accepted }) };
}

/** What changed since the base or, without one, since the lock was last accepted. */
export function changesOf({ views, unblocked, setbacks, waivers }: Judged, given: Case): Change[] {
  const baseline = earlierBaseline(given);
  if (!baseline) return [];
  const inScope = scopeOf(given.filters, given);
  const recordsOf = given.base && given.baseline ? recordsSinceBase(given.baseline, given) : () => [];
  const [compareSpec, compareStatus] = [
    specComparer(baseline, views, given, recordsOf),
    statusComparer(baseline, given),
  ];
  const setbacksById = groupBy(setbacks, ({ id }) => id);

  const shown = given.requirements.filter(({ id }) => inScope(id));
  const changes = shown.flatMap((requirement) => {
    const own = setbacksById.get(requirement.id) ?? [];
    const byView = views.map((view, index) => compareStatus(requirement, view, unblocked[index] ?? view, own));
    return [...compareSpec(requirement), ...joinTargets(byView, views, requirement.id)];
  });
  const reworded = new Set(changes.filter(({ kind }) => kind === 'reworded').map(({ id }) => id));
  for (const { id, refines } of reworded.size > 0 ? shown : []) {
    for (const parent of refines.filter((one) => reworded.has(one))) {
      changes.push({ id, kind: 'parent-reworded', message: `${parent}, which it refines, was reworded.` });
    }
  }
  // A step that the gate objects to has only the reason that was recorded for that very step.
  for (const change of changes.filter(({ reason }) => !reason)) {
    if (setbacksById.get(change.id)?.some(({ accepted }) => accepted === undefined)) continue;
    const records = recordsOf(change.id).filter(
      ({ rule }) => rule === 'noted' || (needsReview(change.kind) && change.kind !== 'reworded'),
    );
    if (records.length > 0) change.reason = [...new Set(records.map(({ reason }) => reason))].join('; ');
  }

  const isListed = ({ id, rule }: JudgedSetback) => rule !== 'stale' && (rule !== 'new-failure' || baseline.has(id));
  return [
    ...(given.base ? waiverChanges(waivers, given.base.config.waivers) : []),
    ...setbacks.filter(isListed).map(setbackChange),
    ...changes,
    ...quietlyDropped(baseline, shown, setbacksById, given),
    ...(given.signOffChanges ?? []),
  ]
    .filter(({ id }) => inScope(id))
    .sort((a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind));
}
