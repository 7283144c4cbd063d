import type { BoundResult } from '../../../model/check.ts';
import type { Reexamination } from '../../../model/proof.ts';
import type { Finished } from '../../../model/worker-protocol.ts';
import { filesReadIn } from '../runs/reach.ts';
import { hasNeeds } from '../runs/side-runner.ts';
import type { Stage } from '../runs/stage.ts';
import { runAtBase } from './base-evidence.ts';
import { runBeyondLock } from './known-at-base.ts';
import { type Examinee, reexamine } from './reexamine.ts';

interface Examined {
  reexamined: Reexamination[];
  baseRuns: { result: BoundResult; run: Finished }[];
  readInFull: Map<BoundResult, string[]>;
}

export async function examineAll(
  examinees: AsyncIterable<Examinee>,
  evidence: string[],
  stage: Stage,
): Promise<Examined> {
  const examined: Examined = { reexamined: [], baseRuns: [], readInFull: new Map() };
  for await (const { old, result, present } of examinees) {
    if (hasNeeds(old.check)) continue;
    if (result.omitted?.receipts) examined.readInFull.set(result, present.flatMap(filesReadIn));
    const atBase = await runAtBase(old, old.usual, evidence, stage.changes);
    if (atBase) examined.reexamined.push(await reexamine({ old, result, present }, atBase, stage));
    // No run can put imported evidence back as the base had it.
    if (!result.failures || stage.importsOf(result.file).some((file) => evidence.includes(file))) continue;
    const run = await runBeyondLock(atBase?.runnable ?? old, atBase?.run ?? old.usual, stage.lockedAs(old.check));
    if (run) examined.baseRuns.push({ result, run });
  }
  return examined;
}
