import { selectorMatcher } from '../../model/selector.ts';
import { lockedSide } from '../baseline/locked.ts';
import type { Setting } from '../case/case.ts';
import { withDescendants } from '../case/family.ts';

type Known = Pick<Setting, 'requirements' | 'baseline' | 'base'>;

/** Whether the selectors take in an ID. One that is gone is matched as the base had it, or by its ID alone. */
export function scopeOf(filters: string[], { requirements, baseline, base }: Known): (id: string) => boolean {
  if (filters.length === 0) return () => true;
  const byId = new Map([...(base?.requirements ?? []), ...requirements].map((one) => [one.id, one]));
  const formerIds = new Map(requirements.map(({ id, was }) => [id, was]));
  // `status=` reads the lock, where a requirement that it lacks has proven nothing.
  const matches = selectorMatcher(filters, (id) => {
    const locked = lockedSide(baseline ?? base?.baseline);
    const [entry] = locked.entriesFor({ id, was: formerIds.get(id) ?? [] });
    return entry?.status === 'excluded' ? undefined : locked.statusOf(entry?.id ?? id);
  });
  return (id) => matches(byId.get(id) ?? { id });
}

/** The IDs whose checks a filtered run needs: its matches, and all that roll up into them. */
export const idsToCheck = (filters: string[], known: Known): Set<string> =>
  withDescendants(known.requirements.map(({ id }) => id).filter(scopeOf(filters, known)), known.requirements);
