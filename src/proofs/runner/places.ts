import type { Assertion, EvidencePlace, Failure, ShortSubject } from '../../model/check.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Finished, Observation } from '../../model/worker-protocol.ts';
import type { FoundCheck, Lane } from './lane.ts';

/** Whether a traced rerun could find where it failed. One that died or timed out would only do so again. */
function isWorthTracing({ failures, subjects, receipts, omitted, error }: Observation): boolean {
  const fellShort = subjects ? subjects.short.length > 0 || !!failures : !!failures && !error;
  return (
    fellShort && (receipts.some((receipt) => receipt.kind === 'read' || 'tracked' in receipt) || !!omitted?.receipts)
  );
}

/** Pairs each record with the like one of the traced run. Those that look the same are paired in their order. */
function pairing<T>(traced: T[], keyOf: (record: T) => unknown[]): (record: T) => T | undefined {
  const key = (record: T) => JSON.stringify(keyOf(record));
  const byKey = groupBy(traced.toReversed(), key);
  return (record) => byKey.get(key(record))?.pop();
}

const placeOf = ({ file, line }: ShortSubject) => (file && line ? { file, line } : undefined);

/**
 * An observation with the places that a traced run found, and with nothing else of that run. A failure with no place
 * takes its subject's, and a subject with none takes that of its first failure.
 */
function withPlaces(observation: Observation, traced: Observation): Observation {
  const { assertions, failures, subjects } = observation;
  const tracedSubject = pairing(traced.subjects?.short ?? [], ({ name }) => [name]);
  const tracedFailure = pairing(traced.failures ?? [], ({ subject, label, item, mark }) => [
    subject,
    label,
    item,
    mark,
  ]);
  const tracedAssertion = pairing(traced.assertions, ({ passed, subject, label, line, actual }) => [
    passed,
    subject,
    label,
    line,
    actual,
  ]);

  const short = subjects?.short.map((subject) => tracedSubject(subject) ?? subject) ?? [];
  const subjectPlaces = new Map<string | undefined, EvidencePlace | undefined>();
  // Hidden names look alike, so such a name can't say whose place is meant.
  for (const subject of short)
    subjectPlaces.set(subject.name, subjectPlaces.has(subject.name) ? undefined : placeOf(subject));
  function placed<T extends Assertion | Failure>(record: T, like: T | undefined): T {
    const at = like?.at ?? subjectPlaces.get(record.subject);
    return at ? { ...record, at } : record;
  }

  const placedFailures = failures?.map((failure) => placed(failure, tracedFailure(failure)));
  const failuresBySubject = groupBy(placedFailures ?? [], ({ subject }) => subject);
  const placedSubject = (subject: ShortSubject, index: number) => ({
    ...subject,
    ...(placeOf(short[index] ?? subject) ?? failuresBySubject.get(subject.name)?.find(({ at }) => at)?.at),
  });
  return {
    ...observation,
    assertions: assertions.map((one) => (one.passed ? one : placed(one, tracedAssertion(one)))),
    ...(placedFailures && { failures: placedFailures }),
    ...(subjects && { subjects: { ...subjects, short: subjects.short.map(placedSubject) } }),
    ...(traced.excerpts && { excerpts: traced.excerpts }),
  };
}

/**
 * Gives the failures of some checks of one file their places in the evidence. A check with needs is not run again,
 * since it may be slow or act on the world. Its own run has found the places of its subjects.
 */
export async function addPlaces(checks: FoundCheck[], runs: Map<FoundCheck, Finished>, lane: Lane): Promise<void> {
  for (const check of checks) {
    const run = runs.get(check);
    if (!run || !isWorthTracing(run.observation)) continue;
    const traced = check.options.needs?.length ? run : await lane.run(check, { locate: true });
    run.observation = withPlaces(run.observation, traced.observation);
  }
}
