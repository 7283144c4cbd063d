import type { BaselineCheck } from '../../../model/baseline.ts';
import type { Finished } from '../../../model/worker-protocol.ts';
import { run, type Runnable, type Surveyed } from '../runs/side-runner.ts';

/**
 * A check's run to its end on the base's evidence, where that tells of failures which the lock cannot list: the lock
 * does not know them, or the check stopped at the first.
 */
export async function runBeyondLock(
  runnable: Runnable,
  whole: Surveyed,
  locked: BaselineCheck | undefined,
): Promise<Finished | undefined> {
  if (locked?.unknownFailures) return whole;
  if (!locked?.failures) return undefined;
  const { stopped, failures = [] } = (await run(runnable, { goOn: undefined })).observation;
  // Unless it fails as the lock says, it has not met the base's evidence: some of that is generated, or read unseen.
  const namesOf = (all: NonNullable<BaselineCheck['failures']>) =>
    all
      .map(({ subject, label, item, count }) => JSON.stringify([subject, label, item, count]))
      .sort()
      .join();
  return stopped && namesOf(failures) === namesOf(locked.failures) ? whole : undefined;
}
