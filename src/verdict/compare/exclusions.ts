import { remembering } from '../../model/remembering.ts';
import type { Exclusion } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { View } from '../status/assess.ts';
import { lockedSide } from '../baseline/locked.ts';
import { type Side, targetsOf } from '../case/case.ts';
import { exclusionsOf } from '../case/exclusions.ts';
import { STATUS_RANK } from '../case/ranks.ts';
import { type EarlierState, type Found, type State, stepDown } from './difference.ts';

const APPLIED = { rule: 'excluded', from: 'applies', to: 'excluded' } as const;

const termsOf = ({ by, reason, signed }: Exclusion) => `by ${by}${signed ? ', signed' : ''}: ${reason}`;

const exclusionsAt = remembering(({ requirements, config }: Side) => exclusionsOf({ requirements, config }));

/** What has changed for a requirement that does not apply in this view. A new one or a new target lost nothing. */
export function exclusionDifferences(requirement: Requirement, view: View, before: EarlierState): Found[] {
  const { target, assessed } = view;
  const exclusion = view.excluded.get(requirement.id) as Exclusion;
  const locked = lockedSide(before.baseline, target);
  const entries = locked.entriesFor(requirement).filter(({ targets }) => !targets || !target || target in targets);
  if (entries.length === 0) return [{ kind: 'excluded', message: `It does not apply: ${exclusion.reason}` }];
  if (entries.some(({ status }) => status !== 'excluded')) {
    const risen = requirement.refines.flatMap((parent) => {
      const item = assessed.get(parent);
      const [entry] = item ? locked.entriesFor(item.requirement) : [];
      if (!item || !entry) return [];
      const from = locked.statusOf(entry.id);
      const to = item.standing.status;
      return STATUS_RANK[to] > STATUS_RANK[from] ? ` Its parent ${parent} rises from ${from} to ${to}.` : [];
    });
    return [stepDown(APPLIED, `It no longer applies: ${exclusion.reason.replace(/\.$/, '')}.${risen.join('')}`)];
  }
  const atBase = before.side && exclusionsAt(before.side);
  const reworded = 'It was reworded while it does not apply, so the reason for that may no longer hold.';
  return entries.flatMap(({ id, hash }): Found[] => {
    if (hash !== requirement.hash) return [stepDown({ rule: 'excluded', from: hash, to: requirement.hash }, reworded)];
    const earlier = before.views?.find((one) => one.target === target)?.excluded.get(id) ?? atBase?.(id, target);
    // The base's signatures are not known here.
    const present = before.views ? exclusion : { by: exclusion.by, reason: exclusion.reason };
    if (!earlier || termsOf(earlier) === termsOf(present)) return [];
    return [{ kind: 'excluded', message: `It was excluded ${termsOf(earlier)}. It is excluded ${termsOf(exclusion)}` }];
  });
}

/** Dropping a target excludes all that fell short there. A new target may be its new name, so a pass must hold there too. */
export function droppedTargets(requirement: Requirement, { baseline, side }: EarlierState, now: State): Found[] {
  if (now.target !== undefined) return [];
  const earlierTargets = side ? targetsOf(side).filter((target) => target !== undefined) : [];
  const presentTargets = now.views.map(({ target }) => target);
  return lockedSide(baseline)
    .entriesFor(requirement)
    .flatMap(({ id, status, targets }) =>
      (targets ? Object.keys(targets) : earlierTargets)
        .filter((target) => !presentTargets.includes(target) && (targets?.[target] ?? status) !== 'excluded')
        .map((target): Found => {
          const had = lockedSide(baseline, target).statusOf(id);
          const was = { pass: 'passed', partial: 'was partial', gap: 'was a gap' }[had];
          const lost = `It ${was} for ${target}, which is no target any more`;
          if (had !== 'pass') return stepDown(APPLIED, `${lost}.`, { target });
          const short = now.views
            .filter((view) => view.target !== undefined && targets && !targets[view.target])
            .find(({ assessed }) => assessed.get(requirement.id)?.standing.status !== 'pass');
          if (!short) return { kind: 'excluded', message: `${lost}.`, target, edit: { key: `target ${target}` } };
          return stepDown(APPLIED, `${lost}, and does not pass for the new target ${short.target}.`, { target });
        }),
    );
}
