import type { Requirement } from '../../model/requirement.ts';
import { someOf } from '../../model/some-of.ts';
import { everywhere, type View } from '../status/assess.ts';
import { lockedSide, orphanedEntries, staleEntries } from '../baseline/locked.ts';
import { requirementsOn } from '../case/case.ts';
import { worstOf } from '../status/standings.ts';
import { type Difference, type EarlierState, type Found, type State, stepDown } from './difference.ts';
import { wordDiff } from './text-diff.ts';
import { attributeEdit, contextEdits, weakening } from './texts.ts';

const SHOWN_CHECKS = 5;

function addition({ id }: Requirement, views: View[]): Found[] {
  const items = everywhere(views, id);
  if (items.length === 0) return [];
  const names = [...new Set(items.flatMap(({ checks }) => checks.map(({ name }) => `"${name}"`)))];
  const checked = names.length > 0 ? `, by ${someOf(names, SHOWN_CHECKS)}` : '';
  const { status } = worstOf(items.map(({ standing }) => standing));
  return [{ kind: 'added', message: `A new requirement; its status is ${status}${checked}.` }];
}

/** `was` is for a new name. Where it joins two requirements of the base, one of them is gone. */
export function absorbed({ side }: EarlierState, { requirements }: State): Difference[] {
  const earlier = new Map(side?.requirements.map((one) => [one.id, one]));
  const renamed = requirements.filter(({ was }) => was.length > 0);
  return renamed.flatMap(({ id, was, hash, file, line }) => {
    const formers = [...new Set([id, ...was])].flatMap((known) => earlier.get(known) ?? []);
    const survivor = earlier.get(id) ?? formers.find((one) => one.hash === hash) ?? formers[0];
    return formers
      .filter((former) => former !== survivor)
      .map((former): Difference => {
        const step = { rule: 'removed', from: former.id, to: `joined with ${id}`, keptBy: id, file, line } as const;
        return {
          id: former.id,
          ...stepDown(step, `It was a requirement of its own, and \`was\` now joins it with ${id}.`),
        };
      });
  });
}

export function orphans({ baseline }: EarlierState, { requirements }: State): Difference[] {
  const message = 'It is in upheld.lock, but in no spec any more. If it was renamed, give its old ID in `was`.';
  return orphanedEntries(requirements, baseline)
    .filter(({ status }) => status !== 'removed')
    .map(({ id, hash }) => ({
      id,
      ...stepDown({ rule: 'removed', from: hash, to: 'gone', message }, 'It is in no spec any more.'),
    }));
}

/** Returns a function that says what became of a requirement's ID, text and surroundings. */
export function specComparer({ baseline, side }: EarlierState, now: State): (requirement: Requirement) => Found[] {
  const locked = lockedSide(baseline);
  const earlier = new Map(side?.requirements.map((requirement) => [requirement.id, requirement]));

  const annotated = now.views.flatMap(({ target, assessed }) => {
    if (!side || !target || !(now.byTarget?.[target] ?? side.byTarget?.[target])) return [];
    return { target, assessed, earlier: new Map(requirementsOn(side, target).map((one) => [one.id, one])) };
  });

  /** The earlier specs know a text. A lock knows only its hash. */
  function formersOf(requirement: Requirement): (Requirement | { id: string; hash: string })[] {
    const written = side ? [requirement.id, ...requirement.was].flatMap((id) => earlier.get(id) ?? []) : [];
    return written.length > 0 ? written : locked.entriesFor(requirement);
  }
  const isReworded = (requirement: Requirement) => formersOf(requirement).some(({ hash }) => hash !== requirement.hash);
  const reworded = new Set(now.requirements.filter(isReworded).map(({ id }) => id));

  function attributeEdits(before: Requirement, present: Requirement): Found[] {
    const shared = attributeEdit(before, present);
    const special = annotated.flatMap(({ target, assessed, earlier }) => {
      const item = assessed.get(present.id);
      const edit = item && attributeEdit(earlier.get(before.id) ?? before, item.requirement);
      return edit && JSON.stringify(edit) !== JSON.stringify(shared) ? { ...edit, target } : [];
    });
    return shared ? [shared, ...special] : special;
  }

  return (requirement) => {
    const { id, hash, text, refines } = requirement;
    const formers = formersOf(requirement);
    const found = formers.length === 0 ? addition(requirement, now.views) : [];
    for (const entry of staleEntries(requirement, locked)) {
      if (now.views.every(({ excluded }) => excluded.has(id))) continue;
      const message = `Its text has changed since ${entry.checks.length > 0 ? 'its checks were' : 'it was'} accepted.`;
      found.push(stepDown({ rule: 'stale', from: entry.hash, to: hash }, message));
    }
    for (const former of formers) {
      if (former.id !== id) found.push({ kind: 'renamed', message: `It was ${former.id}.` });
      const hashes = former.hash === hash ? undefined : { from: former.hash, to: hash };
      const diff = hashes && 'text' in former ? wordDiff(former.text, text) : undefined;
      if (hashes) found.push({ kind: 'reworded', message: 'Its text changed.', ...(diff && { diff }), hashes });
      if (!('text' in former)) continue;
      const weaker = weakening(former, requirement, diff ?? []);
      if (weaker) found.push({ kind: 'weakened', message: weaker, hashes });
      found.push(...attributeEdits(former, requirement), ...contextEdits(former, requirement));
    }
    for (const parent of refines.filter((one) => reworded.has(one))) {
      found.push({ kind: 'parent-reworded', message: `${parent}, which it refines, was reworded.` });
    }
    return found;
  };
}
