import { beyond } from '../../../model/beyond.ts';
import type { Failure } from '../../../model/check.ts';
import { THROWN } from '../../../model/failure.ts';
import type { CounterExample } from '../../../model/proof.ts';
import type { Observation } from '../../../model/worker-protocol.ts';

export type Rejection = Pick<CounterExample, 'fails' | 'lacks'>;

const nameOf = ({ subject, label, item }: Failure) => [subject, label, item].filter(Boolean).join(': ');

/** Each failure by name, as often as it happened. A crash is no judgement of the evidence. */
const failuresIn = ({ failures = [] }: Observation): string[] =>
  failures.filter(({ label }) => label !== THROWN).flatMap((one) => Array<string>(one.count).fill(nameOf(one)));

const crashesIn = ({ failures = [], error, blocked }: Observation): number =>
  failures.filter(({ label }) => label === THROWN).length + Number(!!error || blocked !== undefined);

/** What a run rejects that the same check's usual run does not. A failure that only has a new name is nothing new. */
export function newlyRejected(run: Observation, usual: Observation): Rejection | undefined {
  const more = (items: string[], known: string[]) => (items.length > known.length ? beyond(items, known) : []);
  const fails = more(failuresIn(run), failuresIn(usual));
  const lacks = more(run.missing, usual.missing);
  return fails.length + lacks.length > 0 ? { fails, lacks } : undefined;
}

/** Whether a run has anything new against the evidence: a failure, a missing item or a crash. Silence is no objection. */
export const objects = (run: Observation, usual: Observation): boolean =>
  beyond(failuresIn(run), failuresIn(usual)).length > 0 ||
  beyond(run.missing, usual.missing).length > 0 ||
  crashesIn(run) > crashesIn(usual);

/**
 * What the old proof rejects and its successors don't. They may word it otherwise, so what is left over is counted.
 * `others` are the base's versions of the other checks among them, whose failures stand in for none of the old proof's.
 */
export function unmatched(
  old: Observation,
  successors: Observation[],
  others: Observation[] = [],
): Rejection | undefined {
  if (successors.some(({ error, blocked }) => error ?? blocked !== undefined)) return undefined;
  const failures = beyond(successors.flatMap(failuresIn), others.flatMap(failuresIn));
  const missing = successors.flatMap((one) => one.missing);
  const spareFailures = beyond(failures, failuresIn(old)).length;
  const ownFailures = beyond(failuresIn(old), failures);
  const ownMissing = beyond(old.missing, missing);
  // A failure stands in for a missing item, but not the other way round.
  const spare = beyond(missing, old.missing).length + Math.max(0, spareFailures - ownFailures.length);
  const fails = ownFailures.length > spareFailures ? ownFailures : [];
  const lacks = ownMissing.length > spare ? ownMissing : [];
  return fails.length + lacks.length > 0 ? { fails, lacks } : undefined;
}
