import type { Acceptance, Baseline, BaselineEntry, Transition } from '../../model/baseline.ts';
import { beyond } from '../../model/beyond.ts';
import type { Setting } from '../case/case.ts';
import { excusedBy } from './known-failures.ts';
import { entriesNamed } from './locked.ts';

const fingerprint = ({ date, rule, check, target, from, to, excuses, reason }: Acceptance) =>
  JSON.stringify([date, rule, check, target, from, to, excuses, reason]);

/** The records that `others` lack. One that is made a second time counts again. */
export const recordsBeyond = (records: Acceptance[], others: Acceptance[]) => beyond(records, others, fingerprint);

export const recordsOf = (entries: BaselineEntry[]): Acceptance[] => entries.flatMap(({ accepted }) => accepted);

/** A record may name a text by its former hash. */
const presentHash = (state: string, entries: BaselineEntry[]) =>
  entries.find(({ formerHash }) => formerHash === state)?.hash ?? state;

/** What `working` records for a requirement, under any of its IDs, that the base does not. */
export function recordsSinceBase(working: Baseline, { requirements, base }: Setting): (id: string) => Acceptance[] {
  const formerIds = new Map(requirements.map(({ id, was }) => [id, was]));
  return (id) => {
    const now = entriesNamed(working, id, formerIds.get(id) ?? []);
    const before = entriesNamed(base?.baseline, id, formerIds.get(id) ?? []);
    return recordsBeyond(recordsOf(now), recordsOf(before)).map((record) => ({
      ...record,
      from: presentHash(record.from, before),
      to: presentHash(record.to, now),
    }));
  };
}

/** The same, for the reasons that belong to no requirement. */
export const configRecordsSinceBase = ({ lock, base }: Setting): Acceptance[] =>
  recordsBeyond(lock?.configRecords ?? [], base?.lock?.configRecords ?? []);

/** The reason recorded for a step, which may have been accepted in several. */
export function reasonFor(step: Transition, records: Acceptance[]): string | undefined {
  const related = records.filter(
    ({ check, rule, target = step.target }) =>
      check === step.check && target === step.target && (check !== undefined || rule === step.rule),
  );
  // A reason for some new failures does not stretch to others. One from a lock that listed none was for them all.
  const isExcused = excusedBy(related.flatMap(({ excuses = [] }) => excuses));
  const isForAll = related.some(({ from, to, excuses }) => !excuses && to === step.to && from !== to);
  if (!isForAll && step.excuses?.some((token) => !isExcused(token))) return undefined;
  const reasonsByState = new Map<string, string[]>([[step.from, []]]);
  for (const { rule, from, to, reason } of related) {
    // What is new in this change, or gone by it, may have been accepted freely on its way.
    const isFree = to === 'gone' || (step.from === 'new' && rule !== 'check-softened' && rule !== 'examines-less');
    const earlier = reasonsByState.get(from) ?? (isFree ? [] : undefined);
    if (earlier) reasonsByState.set(to, [...earlier, reason]);
  }
  const reasons = reasonsByState.get(step.to) ?? [];
  return reasons.length > 0 ? [...new Set(reasons)].join('; ') : undefined;
}
