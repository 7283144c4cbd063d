import type { Requirement } from '../../model/requirement.ts';
import { type Selectable, selectorMatcher } from '../../model/selector.ts';
import { lockedSide } from '../baseline/locked.ts';
import type { Setting } from '../case/case.ts';
import { withDescendants } from '../case/family.ts';

type Known = Pick<Setting, 'requirements' | 'baseline' | 'base'>;

/** `status=` reads the lock, where a requirement that it lacks has proven nothing. */
export function filterMatcher(filters: string[], { requirements, baseline, base }: Known) {
  let formerIds: Map<string, string[]> | undefined;
  return selectorMatcher(filters, (id) => {
    formerIds ??= new Map(requirements.map((one) => [one.id, one.was]));
    const locked = lockedSide(baseline ?? base?.baseline);
    const [entry] = locked.entriesFor({ id, was: formerIds.get(id) ?? [] });
    return entry?.status === 'excluded' ? undefined : locked.statusOf(entry?.id ?? id);
  });
}

/** Whether the selectors take in an ID. One that is gone is matched as the base had it, or by its ID alone. */
export function scopeOf(filters: string[], known: Known = { requirements: [] }): (id: string) => boolean {
  if (filters.length === 0) return () => true;
  const all: Selectable[] = [...(known.base?.requirements ?? []), ...known.requirements];
  const byId = new Map(all.map((requirement) => [requirement.id, requirement]));
  const matches = filterMatcher(filters, known);
  return (id) => matches(byId.get(id) ?? { id });
}

/** The IDs whose checks a filtered run needs: its matches, and all that roll up into them. */
export const idsToCheck = (requirements: Requirement[], filters: string[], known?: Known): Set<string> =>
  withDescendants(requirements.map(({ id }) => id).filter(scopeOf(filters, { ...known, requirements })), requirements);
