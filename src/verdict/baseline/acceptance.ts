import type { Acceptance, Baseline, BaselineEntry } from '../../model/baseline.ts';
import type { Setting } from '../case.ts';
import type { Setback } from '../setbacks/setback.ts';

const fingerprint = ({ date, rule, check, target, from, to, reason }: Acceptance) =>
  JSON.stringify([date, rule, check, target, from, to, reason]);

/** The records that `others` lack. One that is made a second time counts again. */
export function recordsBeyond(records: Acceptance[], others: Acceptance[]): Acceptance[] {
  const unmatched = others.map(fingerprint);
  return records.filter((record) => {
    const index = unmatched.indexOf(fingerprint(record));
    if (index >= 0) unmatched.splice(index, 1);
    return index < 0;
  });
}

export const recordsOf = (entries: (BaselineEntry | undefined)[]): Acceptance[] =>
  entries.flatMap((entry) => entry?.accepted ?? []);

/** What `working` records for a requirement, under any of its IDs, that the base does not. */
export function recordsSinceBase(working: Baseline, { requirements, base }: Setting): (id: string) => Acceptance[] {
  const formerIds = new Map(requirements.map(({ id, was }) => [id, was]));
  return (id) => {
    const ids = [id, ...(formerIds.get(id) ?? [])];
    const records = (baseline?: Baseline) => recordsOf(ids.map((known) => baseline?.get(known)));
    return recordsBeyond(records(working), records(base?.baseline));
  };
}

/** The reason recorded for a step, which may have been accepted in several. */
export function reasonFor(step: Omit<Setback, 'id' | 'message'>, records: Acceptance[]): string | undefined {
  const related = records.filter(
    ({ check, rule, target = step.target }) =>
      check === step.check && target === step.target && (check !== undefined || rule === step.rule),
  );
  const reasonsByState = new Map([step.from, step.flat?.from].map((state) => [state, [] as string[]]));
  for (const { rule, from, to, reason } of related) {
    // What is new in this change, or gone by it, may have been accepted freely on its way.
    const isFree = to === 'gone' || (step.from === 'new' && rule !== 'check-softened');
    const earlier = reasonsByState.get(from) ?? (isFree ? [] : undefined);
    if (earlier) reasonsByState.set(to, [...earlier, reason]);
  }
  const reasons = [step.to, step.flat?.to].map((state) => reasonsByState.get(state)).find((found) => found?.length);
  return reasons && [...new Set(reasons)].join('; ');
}
