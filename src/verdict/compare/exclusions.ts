import type { Baseline, BaselineEntry } from '../../model/baseline.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { View } from '../assess.ts';
import { lockedSide } from '../baseline/locked.ts';
import type { Case } from '../case.ts';
import { STATUS_RANK } from '../ranks.ts';
import type { Setback } from '../setbacks/setback.ts';

const APPLIED = { rule: 'excluded', from: 'applies', to: 'excluded' } as const;

/** A requirement that does not apply in this view, and did, or read otherwise. A new one or a new target lost nothing. */
export function exclusionSetbacks(
  requirement: Requirement,
  { target, excluded, assessed }: View,
  baseline: Baseline,
): Setback[] {
  const { id, file, line, refines } = requirement;
  const locked = lockedSide(baseline, target);
  const entries = locked.entriesFor(requirement).filter(({ targets }) => !targets || !target || target in targets);
  if (entries.some(({ status }) => status !== 'excluded')) {
    const risen = refines.flatMap((parent) => {
      const item = assessed.get(parent);
      const [entry] = item ? locked.entriesFor(item.requirement) : [];
      const [from, to] = [entry && locked.statusOf(entry.id), item?.standing.status];
      return from && to && STATUS_RANK[to] > STATUS_RANK[from]
        ? ` Its parent ${parent} rises from ${from} to ${to}.`
        : [];
    });
    const reason = excluded.get(id)?.reason.replace(/\.$/, '');
    return [{ id, ...APPLIED, message: `It no longer applies: ${reason}.${risen.join('')}`, file, line }];
  }
  const message = 'It was reworded while it does not apply, so the reason for that may no longer hold.';
  return entries
    .filter((entry) => entry.hash !== requirement.hash)
    .map((entry) => ({ id, rule: 'excluded', from: entry.hash, to: requirement.hash, message, file, line }));
}

/** The targets that an entry applied to, and that the config no longer has. */
export function lostTargets(entry: BaselineEntry, baseline: Baseline, given: Case): string[] {
  const atBase = baseline === given.baseline ? [] : Object.keys(given.base?.config.targets ?? {});
  return (entry.targets ? Object.keys(entry.targets) : atBase).filter(
    (target) => !given.config.targets?.[target] && (entry.targets?.[target] ?? entry.status) !== 'excluded',
  );
}

/** Dropping a target excludes all that fell short there. A new target may be its new name, so a pass must hold there too. */
export function droppedTargets(baseline: Baseline, views: View[], given: Case): Setback[] {
  return given.requirements.flatMap((requirement) =>
    lockedSide(baseline)
      .entriesFor(requirement)
      .flatMap((entry) =>
        lostTargets(entry, baseline, given).flatMap((target): Setback[] => {
          const { id, file, line } = requirement;
          const status = lockedSide(baseline, target).statusOf(entry.id);
          const fresh = views.filter(
            (view) => view.target !== undefined && entry.targets && !entry.targets[view.target],
          );
          const short = fresh.find(({ assessed }) => assessed.get(id)?.standing.status !== 'pass');
          if (status === 'pass' && !short) return [];
          const was = status === 'pass' ? 'passed' : `was ${status === 'gap' ? 'a gap' : status}`;
          const heir = status === 'pass' ? `, and does not pass for the new target ${short?.target}` : '';
          return [
            {
              id,
              ...APPLIED,
              target,
              message: `It ${was} for ${target}, which is no target any more${heir}.`,
              file,
              line,
            },
          ];
        }),
      ),
  );
}
