import { type Baseline, type BaselineEntry, kinship, type LockedStatus } from '../../model/baseline.ts';
import { remembering } from '../../model/remembering.ts';
import { type Base, type Setting, targetsOf } from '../case/case.ts';
import { exclusionsOf } from '../case/exclusions.ts';

function withSpecs(base: Base): Baseline {
  const baseline = new Map(base.baseline);
  const parents = new Set(base.requirements.flatMap(({ refines }) => refines));
  const targets = targetsOf(base);
  const exclusionOf = exclusionsOf(base);
  for (const requirement of base.requirements) {
    const { id, hash, was } = requirement;
    const entry = [id, ...was].map((known) => baseline.get(known)).find((one) => one && one.status !== 'removed');
    if (entry) {
      const refines = [...new Set([...(entry.refines ?? []), ...requirement.refines])];
      // An exclusion that the base's config has withdrawn is over, whatever its lock still says.
      const ended = (status: LockedStatus, target?: string) =>
        status === 'excluded' && !exclusionOf(id, target) ? 'gap' : status;
      const applies = entry.status === 'excluded' && targets.some((target) => !exclusionOf(id, target));
      const states =
        entry.targets &&
        Object.entries(entry.targets).map(([name, status]) => [
          name,
          targets.includes(name) ? ended(status, name) : status,
        ]);
      if (refines.length > 0 || applies || states) {
        baseline.set(entry.id, {
          ...entry,
          refines,
          ...(applies && { status: 'gap' }),
          ...(states && { targets: Object.fromEntries(states) }),
        });
      }
      continue;
    }
    const states = targets.map((target) => [target, exclusionOf(id, target) ? 'excluded' : 'gap'] as const);
    const unlocked: BaselineEntry = {
      id,
      status: states.every(([, state]) => state === 'excluded') ? 'excluded' : 'gap',
      hash,
      was,
      checks: [],
      accepted: baseline.get(id)?.accepted ?? [],
      ...kinship(requirement, parents.has(id)),
      ...(targets[0] !== undefined && { targets: Object.fromEntries(states) }),
    };
    baseline.set(id, unlocked);
  }
  return baseline;
}

/** The base's lock, with all that the base's specs and config hold, locked or not. */
export const baselineAt = remembering(withSpecs);

/** The baseline that statuses use: the working lock, else the base's. */
export const workingBaseline = ({ baseline, base }: Pick<Setting, 'baseline' | 'base'>): Baseline | undefined =>
  baseline ?? (base && baselineAt(base));

/** What a change is compared with: the base, else the working lock. */
export const earlierBaseline = ({ baseline, base }: Pick<Setting, 'baseline' | 'base'>): Baseline | undefined =>
  base ? baselineAt(base) : baseline;
