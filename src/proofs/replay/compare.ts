import type { BoundResult } from '../../model/check.ts';
import type { ChangedProofs, FreshProof, Proof, ReplayedProof } from '../../model/proof.ts';
import { loadProblem } from '../runner/check-files.ts';
import { resultOf } from '../runner/outcome.ts';
import { differingProofs } from './differing.ts';
import { byIdentity, renamedProofs } from './identity.ts';
import { isDisturbed } from './neighbours.ts';
import { FileOrder } from './runs/file-order.ts';
import type { SideRunner } from './runs/side-runner.ts';
import { type Stage, unlessRefused } from './runs/stage.ts';
import { sidesOf } from './sides.ts';
import type { WholeProof } from './source/proof-data.ts';
import type { Touched } from './touched.ts';
import { readyOldProof } from './trials/old-proof.ts';
import { type Entry, matchDemands, type Successor, tryProof } from './trials/try-proof.ts';

type Differing = Awaited<ReturnType<typeof differingProofs>>;

/** The proofs of the base with what running them has shown, not yet redacted. */
export interface Compared extends ChangedProofs {
  /** Those that were run, and that no finding is about yet. */
  sound: Entry[];
}

/** The result of a proof whose file would not load, or did not declare it. */
async function undeclared(proof: Proof, runner: SideRunner): Promise<ReplayedProof> {
  const { reply } = await runner.load(proof);
  const error = { message: loadProblem(proof.file, reply)?.message ?? `${proof.file} no longer declares it.` };
  return { ...proof, replay: { outcome: 'error', error } };
}

/** Returns a function that gives the present checks which may take an old proof's place, each surveyed once. */
function successorFinder(fresh: FreshProof[], stage: Stage) {
  const present = stage.present as FileOrder;
  const freshAs = byIdentity(fresh);
  const known = new Map<BoundResult, Successor>();
  return async (old: Proof): Promise<Successor[]> => {
    // An unchanged check with needs would be slow to try, and has taken nothing over.
    const results = stage.checksFor(old).filter((one) => freshAs(one) ?? !one.needs?.length);
    for (const result of results.filter((one) => !known.has(one))) {
      const check = await present.find(result);
      if (!check) continue;
      const contestant = await present.contestant(check);
      const unclaimed = structuredClone(contestant.usual.survey.demands);
      known.set(result, { ...contestant, proof: freshAs(result), unclaimed });
    }
    const namesakeFirst = results.toSorted((a, b) => Number(b.name === old.name) - Number(a.name === old.name));
    return namesakeFirst.flatMap((result) => known.get(result) ?? []);
  };
}

/** Runs each proof that the change edited or deleted against the checks that follow it. */
async function compareProofRuns(
  differing: Differing,
  touched: Touched,
  runner: SideRunner,
  stage: Stage,
): Promise<Compared> {
  const { gone, kept, completed } = differing;
  const fresh: FreshProof[] = differing.fresh;
  const earlier = new FileOrder(runner);
  const renamed = renamedProofs(
    gone.map(({ proof }) => proof),
    fresh,
    stage.heirs,
  );
  const before: ReplayedProof[] = [...renamed.keys()].map((proof) => ({ ...proof, isRenamed: true }));
  for (const twin of renamed.values()) Object.assign(twin, { continues: true, isRenamed: true });

  const disturbed: WholeProof[] = [];
  for (const whole of kept) if (await isDisturbed(whole.proof, fresh, earlier, stage)) disturbed.push(whole);
  const successorsOf = successorFinder([...fresh, ...disturbed.map(({ proof }) => ({ ...proof }))], stage);
  const isProofData = (file: string) => touched.isProof(file) && !touched.isCheckFile(file);

  const entries: Entry[] = [];
  for (const whole of [...gone.filter(({ proof }) => !renamed.has(proof)), ...disturbed]) {
    if (!whole.proof.requirements.some((id) => stage.heirs.has(id))) continue;
    const [check, successors] = await Promise.all([earlier.find(whole.proof), successorsOf(whole.proof)]);
    if (!check) {
      before.push(await undeclared(whole.proof, runner));
      continue;
    }
    const { old, moves } = await readyOldProof(
      { check, order: earlier, data: whole.data, isProofData },
      successors,
      stage,
    );
    const { proof, data } = await completed(whole, old.usual.observation.proofData ?? []);
    entries.push({ proof, data, old, moves, successors, unanswered: old.usual.survey.demands });
  }
  matchDemands(entries, stage.base.renamedFiles);
  for (const { proof, unclaimed } of entries.flatMap(({ successors }) => successors)) {
    if (proof && unclaimed.some(({ count }) => count > 0)) proof.asksMore = true;
  }

  const sound: Entry[] = [];
  for (const entry of entries) {
    const { proof, old } = entry;
    const found = await tryProof(entry, entries, stage);
    const isSoftened = !!(found.counterExample ?? found.lost);
    if (!isSoftened) sound.push(entry);
    const isNeighbour = disturbed.some((one) => one.proof.name === proof.name && one.proof.file === proof.file);
    const { outcome, blocked, error } = resultOf(old.usual.observation);
    const replay = { outcome, blocked, error };
    if (isSoftened || !isNeighbour) before.push({ ...proof, replay, ...found });
  }
  return { before, now: fresh, sound };
}

/** Where the proofs cannot be run, their fingerprints alone tell which of them differ. */
export async function compareProofs(touched: Touched, stage: Stage): Promise<Compared> {
  const sides = await sidesOf(stage, touched);
  const differing = await differingProofs(touched, sides, stage);
  const runner = stage.runnerFor({ ...sides.before.settings, overlay: sides.before.overlay });
  const compared = runner && (await unlessRefused(compareProofRuns(differing, touched, runner, stage)));
  return compared ?? { before: differing.gone.map(({ proof }) => proof), now: differing.fresh, sound: [] };
}
