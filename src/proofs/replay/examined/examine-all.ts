import type { BoundResult } from '../../../model/check.ts';
import type { Reexamination } from '../../../model/proof.ts';
import type { Survey } from '../../../model/survey.ts';
import type { Finished } from '../../../model/worker-protocol.ts';
import type { Contestant } from '../runs/file-order.ts';
import { filesReadIn } from '../runs/reach.ts';
import { hasNeeds } from '../runs/side-runner.ts';
import type { Stage } from '../runs/stage.ts';
import { runAtBase } from './base-evidence.ts';
import { runBeyondLock } from './known-at-base.ts';
import { reexamine } from './reexamine.ts';

/** A proof of the base on the working tree. Where it is unchanged, that is the present check itself. */
export interface Examinee {
  old: Contestant;
  result: BoundResult;
  present: Survey[];
}

export interface Examined {
  reexamined: Reexamination[];
  baseRuns: { result: BoundResult; run: Finished }[];
  readInFull: Map<BoundResult, string[]>;
}

/** `importsChanged` says that a check imports changed evidence, which no run can put back as the base had it. */
export async function examineAll(
  examinees: AsyncIterable<Examinee>,
  evidence: string[],
  importsChanged: (result: BoundResult) => boolean,
  stage: Stage,
): Promise<Examined> {
  const examined: Examined = { reexamined: [], baseRuns: [], readInFull: new Map() };
  for await (const { old, result, present } of examinees) {
    if (hasNeeds(old.check)) continue;
    if (result.omitted?.receipts) examined.readInFull.set(result, present.flatMap(filesReadIn));
    const atBase = await runAtBase(old, old.usual, evidence, stage.changes);
    if (atBase) examined.reexamined.push(await reexamine({ now: old, atBase, result, present }, stage));
    if (!result.failures || importsChanged(result)) continue;
    const run = await runBeyondLock(atBase?.runnable ?? old, atBase?.run ?? old.usual, stage.lockedAs(old.check));
    if (run) examined.baseRuns.push({ result, run });
  }
  return examined;
}
