import type { Acceptance, BaselineEntry, Transition } from '../model/baseline.ts';

const fingerprint = ({ date, rule, check, from, to, reason }: Acceptance) =>
  JSON.stringify([date, rule, check, from, to, reason]);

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

/** The reason recorded for a transition, which may have been accepted in several steps. */
export function reasonFor(transition: Transition, records: Acceptance[]): string | undefined {
  const related = records.filter(
    ({ check, rule }) => check === transition.check && (check !== undefined || rule === transition.rule),
  );
  const reasonsByState = new Map([[transition.from, [] as string[]]]);
  for (const { from, to, reason } of related) {
    // A check that is new in this change may have been accepted freely before it fell.
    const earlier = reasonsByState.get(from) ?? (transition.from === 'new' ? [] : undefined);
    if (earlier) reasonsByState.set(to, [...earlier, reason]);
  }
  const reasons = reasonsByState.get(transition.to);
  return reasons?.length ? [...new Set(reasons)].join('; ') : undefined;
}
