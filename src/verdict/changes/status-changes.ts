import type { Baseline } from '../../model/baseline.ts';
import type { Change } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { View } from '../assess.ts';
import { lockedSide } from '../baseline/locked.ts';
import type { Case } from '../case.ts';
import { STATUS_RANK } from '../ranks.ts';
import { improvementOf } from '../setbacks/improvement.ts';
import { isAsLocked, pairChecks } from '../compare/pairing.ts';
import type { JudgedSetback } from '../setbacks/setback.ts';
import { indexProofs } from '../compare/proofs.ts';
import { checkChanges, editedToGreen } from './check-changes.ts';
import { sharedEdits } from './shared.ts';

/** A status that rose by one of these has not improved. */
const EASING = ['check-removed', 'check-softened'];

/** Returns a function that says what became of a requirement's checks and status for one target. */
export function statusComparer(baseline: Baseline, given: Case) {
  const proofsOf = indexProofs(given.proofs);
  const share = sharedEdits();
  const sharedOnce = new Map<unknown, Change>();
  // Each target meets a shared check again, which must not count as one more that the edit reaches.
  const shareOnce: typeof share = (key, change, diff) => {
    const own = JSON.stringify([key, change.id, change.check]);
    return sharedOnce.get(own) ?? (sharedOnce.set(own, share(key, change, diff)).get(own) as Change);
  };

  return (requirement: Requirement, view: View, unblocked: View, setbacks: JudgedSetback[]): Change[] => {
    const { id } = requirement;
    const { target } = view;
    const locked = lockedSide(baseline, target);
    const entries = locked.entriesFor(requirement);
    const [entry] = entries;
    const item = view.assessed.get(id);
    if (!item) {
      const isKnown = entry && (!entry.targets || !target || target in entry.targets);
      return isKnown ? [] : [{ id, kind: 'excluded', message: `It does not apply: ${view.excluded.get(id)?.reason}` }];
    }
    if (!entry || (!given.proofs?.before.length && item.children.length === 0 && isAsLocked(item, entries))) return [];

    const changes: Change[] = [];
    const add = (kind: Change['kind'], message: string) => changes.push({ id, kind, message });
    const own = setbacks.filter(({ on }) => on.includes(target));
    const pairing = pairChecks(entries, item.checks, !!given.unboundFailures?.length);
    const heirs = pairing.replaced.flatMap(([before, heir]) => (before.outcome === 'pass' ? [heir] : []));
    const better = !own.some(({ rule }) => EASING.includes(rule)) && improvementOf(item, entries, heirs);
    if (entry.status === 'excluded') add('included', `It applies again; its status is ${item.standing.status}.`);
    else if (better) add('improved', better);
    const edited =
      given.base && !own.some(({ rule }) => rule === 'check-softened') && editedToGreen(item, entries, given);
    if (edited) add('check-edited', `It turned green in the change that edited ${edited}.`);

    const { status, reasons } = (unblocked.assessed.get(id) ?? item).standing;
    const children = reasons.filter(({ kind }) => kind === 'child').map(({ message }) => message);
    const from = locked.statusOf(entry.id);
    if (
      children.length > 0 &&
      STATUS_RANK[status] < STATUS_RANK[from] &&
      own.every(({ check }) => check === undefined)
    ) {
      add('regressed', `It went from ${from} to ${status}. ${children.slice(0, 3).join('. ')}.`);
    }

    const isNamed = (name: string) =>
      own.some(({ check }) => check === name) || (!!better && better.includes(`"${name}"`));
    return [...changes, ...checkChanges(item, pairing, proofsOf(item, target), isNamed, shareOnce)];
  };
}
