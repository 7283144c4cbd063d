import { LOCK_FILE } from '../../model/baseline.ts';
import type { BoundResult } from '../../model/check.ts';
import type { Replayed } from '../../model/proof.ts';
import { proofMatcher } from '../runner/proof-files.ts';
import { baseRulesOf, fewerCasesOf } from './base-rules.ts';
import { changedEvidenceOf } from './examined/changed-evidence.ts';
import { reachOfResult } from './runs/reach.ts';
import { dataSeenIn, type ProposedChange, touchedProofs } from './touched.ts';

/**
 * Runs each proof that the change edited against its successors, and each check whose evidence it touched on the
 * base's. With neither, it opens no sandbox.
 */
export async function replayChange(change: ProposedChange): Promise<Replayed> {
  const { project, base, gathered } = change;
  const touched = await touchedProofs(change);
  const isProof = touched?.isProof ?? proofMatcher(base.config.proofs);
  const otherProof = new Set([...gathered.results.flatMap(dataSeenIn), ...gathered.checkFiles.map(({ file }) => file)]);
  const evidence = [...base.changedFiles].filter(
    (file) => !isProof(file) && !otherProof.has(file) && file !== LOCK_FILE,
  );

  const isReached = (result: BoundResult) => evidence.length > 0 && evidence.some(reachOfResult(result));
  const reached = gathered.results.filter((result) => !result.source && !result.needs?.length && isReached(result));
  const { readInFull, ...ran } =
    touched || reached.length > 0
      ? await (await import('./run-both-sides.ts')).runBothSides({ ...change, touched, reached, evidence })
      : { before: [], now: [], reexamined: [], baseRuns: [], readInFull: new Map() };
  const changed = new Set(evidence);
  const isEvidence = (file: string) => changed.has(file);
  return {
    ...ran,
    changedEvidence: changedEvidenceOf({ ...gathered, codeTags: project.codeTags, readInFull, isEvidence }),
    rules: await baseRulesOf(change),
    fewerCases: await fewerCasesOf(change),
  };
}
