import type { BoundResult } from '../../model/check.ts';
import type { Proof } from '../../model/proof.ts';
import type { FileOrder } from './runs/file-order.ts';
import { unmatched } from './runs/rejections.ts';
import { hasNeeds } from './runs/side-runner.ts';
import type { Stage } from './runs/stage.ts';
import { takeFrom } from './trials/demands.ts';

/**
 * Whether a proof that reads as it did behaves otherwise, because an edit to a neighbour changed the state that they
 * share. Checks with needs run apart from the others, so only one of those can disturb another.
 */
export async function isDisturbed(proof: Proof, fresh: Proof[], earlier: FileOrder, stage: Stage): Promise<boolean> {
  const { present } = stage;
  const results = stage.checksFor(proof);
  const result = results.find(({ name }) => name === proof.name);
  if (!present || !result || !stage.changes.all.has(result.file)) return false;
  const [before, now] = await Promise.all([earlier.find(proof), present.find(result)]);
  if (!before || !now) return false;
  if (hasNeeds(now)) {
    const neighbours = fresh.filter(({ file }) => file === result.file).flatMap(stage.checksFor);
    const isEdited = (check: BoundResult) => fresh.some(({ name }) => name === check.name);
    if (!neighbours.some((one) => one.needs?.join() === result.needs?.join() && isEdited(one))) return false;
    return !!unmatched((await earlier.contestant(before)).usual.observation, [result]);
  }
  const [old, heir] = await Promise.all([earlier.inOrder(before), present.inOrder(now)]);
  if (!old || !heir) return false;
  const asked = structuredClone(heir.survey.demands);
  return !!unmatched(old.observation, [heir.observation]) || takeFrom(asked, old.survey.demands).length > 0;
}
