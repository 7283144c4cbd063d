import { LOCK_FILE } from '../../model/baseline.ts';
import type { BoundResult } from '../../model/check.ts';
import { lostWords } from '../../model/failure.ts';
import { hasEntry } from '../../platform/project-files.ts';
import type { Replayed } from '../../model/proof.ts';
import { proofMatcher } from '../runner/proof-files.ts';
import { baseRulesOf, fewerCasesOf } from './base-rules.ts';
import { changedEvidenceOf } from './examined/changed-evidence.ts';
import { contentOf } from './runs/file-changes.ts';
import { filesReadBy, reachOfResult } from './runs/reach.ts';
import { dataSeenIn, type ProposedChange, touchedProofs, withinFolders } from './touched.ts';

/** A word of a failure's name is taken for a file if the failing check would find a file of that name. */
function vanishedFilesOf({ project: { root, baseline }, gathered }: ProposedChange): string[] {
  return gathered.results.flatMap((result) => {
    const words = lostWords(result, baseline);
    return words.length === 0 ? [] : words.filter(reachOfResult(result)).filter((file) => !hasEntry(root, file));
  });
}

/** The files that checks read inside a changed submodule or linked folder, and that differ from the base's. */
async function changedInFolders({ project: { root }, base, gathered }: ProposedChange): Promise<string[]> {
  const read = () => gathered.results.flatMap(filesReadBy);
  const inside = [...withinFolders(root, base.changedFiles, read)].filter((file) => !base.changedFiles.has(file));
  await base.tree.add(inside);
  return inside.filter((file) => {
    const [before, now] = [contentOf(base.tree.root, file), contentOf(root, file)];
    return !(before && now?.equals(before));
  });
}

/**
 * Runs each proof that the change edited against its successors, and each check whose evidence it touched on the
 * base's. With neither, it opens no sandbox.
 */
export async function replayChange(change: ProposedChange): Promise<Replayed> {
  const { base, gathered } = change;
  const touched = await touchedProofs(change);
  const isProof = touched?.isProof ?? proofMatcher(base.config.proofs);
  const otherProof = new Set([...gathered.results.flatMap(dataSeenIn), ...gathered.checkFiles.map(({ file }) => file)]);
  const evidence = [...base.changedFiles, ...(await changedInFolders(change))].filter(
    (file) => !isProof(file) && !otherProof.has(file) && file !== LOCK_FILE,
  );

  const isReached = (result: BoundResult) => evidence.length > 0 && evidence.some(reachOfResult(result));
  const reached = gathered.results.filter((result) => !result.source && !result.needs?.length && isReached(result));
  const { readInFull, ...ran } =
    touched || reached.length > 0
      ? await (await import('./run-both-sides.ts')).runBothSides({ ...change, touched, reached, evidence })
      : { before: [], now: [], reexamined: [], baseRuns: [], readInFull: new Map() };
  return {
    ...ran,
    changedEvidence: changedEvidenceOf(change, new Set(evidence), readInFull),
    vanishedFiles: vanishedFilesOf(change),
    rules: await baseRulesOf(change),
    fewerCases: await fewerCasesOf(change),
  };
}
