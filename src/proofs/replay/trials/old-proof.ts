import type { FoundCheck } from '../../runner/lane.ts';
import type { Contestant, FileOrder } from '../runs/file-order.ts';
import { furtherMoves } from '../runs/follow-renames.ts';
import { reachOf } from '../runs/reach.ts';
import type { Stage } from '../runs/stage.ts';

const MOST_ROUNDS = 12;

interface OldProof {
  check: FoundCheck;
  order: FileOrder;
  /** The files of its proof that are known before it runs. */
  data: string[];
  /** Whether a changed file is proof, if the check reads it. */
  isProofData(file: string): boolean;
}

/**
 * Runs a proof of the base on the working tree, with the base's schemas, scripts and lists, and with moved evidence
 * under its old name. A run may show more of those, and is then repeated.
 */
export async function readyOldProof(
  { check, order, data, isProofData }: OldProof,
  successors: Contestant[],
  stage: Stage,
) {
  const { changes } = stage;
  const restored = new Set(data.filter((file) => changes.all.has(file)));
  const moves = new Map<string, string>();
  const locked = stage.lockedAs(check);
  for (let round = 1; ; round++) {
    const files = await changes.atBase([...restored]);
    const differs = restored.size + moves.size > 0;
    const old = await order.contestant(check, {
      files,
      swaps: Object.fromEntries(moves),
      ...(differs && { mirror: true }),
    });
    const { observation, survey } = old.usual;
    const known = restored.size + moves.size;
    const reaches = reachOf(survey);
    for (const file of changes.all) {
      const isData = observation.proofData?.includes(file) || (isProofData(file) && reaches(file));
      if (isData && file !== check.file) restored.add(file);
    }
    const lacksMore = locked
      ? observation.missing.length > locked.missing.length
      : observation.missing.some(changes.isDeleted);
    const theirs = successors.map(({ usual }) => usual.survey);
    if (restored.size + moves.size === known) {
      for (const move of await furtherMoves({ old: survey, successors: theirs, known: moves, lacksMore }, changes))
        moves.set(...move);
    }
    if (restored.size + moves.size === known || round === MOST_ROUNDS) return { old, moves };
  }
}
