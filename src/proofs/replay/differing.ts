import type { Identity, Overlay } from '../../model/worker-protocol.ts';
import { idsToCheck, scopeOf } from '../../verdict/status/selection.ts';
import type { LoadReply } from '../runner/worker-process.ts';
import { byIdentity, lackedBy } from './identity.ts';
import { reachOfResult } from './runs/reach.ts';
import { type Stage, unlessRefused } from './runs/stage.ts';
import { dataReader, type WholeProof } from './source/proof-data.ts';
import { type CodeProof, readProofs, type Side } from './source/side.ts';
import { dataSeenIn, type Touched } from './touched.ts';

/** Whether this run is concerned with a proof: by its filters, and by what applies. */
function concernOf({ project, options: { filters = [] }, heirs }: Stage): (proof: Identity) => boolean {
  const wanted = idsToCheck(filters, project);
  const inScope = scopeOf(filters, project);
  return (proof) =>
    proof.requirements.some((given) => {
      const id = heirs.get(given);
      return id === undefined ? inScope(given) : wanted.has(id) && project.applies(id, proof.target);
    });
}

const loaderOn = (stage: Stage) => async (side: Side, overlay: Overlay) => {
  const runner = stage.runnerFor({ ...side.settings, overlay });
  const replies = new Map<string, LoadReply>();
  for (const file of side.files.keys()) {
    const loaded = runner && (await unlessRefused(runner.load({ file })));
    if (loaded) replies.set(file, loaded.reply);
  }
  await runner?.close();
  return replies;
};

/** Sorts the proofs of the touched files by their fingerprints. Nothing is run, beyond loading those files. */
export async function differingProofs(touched: Touched, sides: Record<'before' | 'now', Side>, stage: Stage) {
  const concerns = concernOf(stage);
  const codeOf = async (side: Side) => (await readProofs(side, loaderOn(stage))).filter(concerns);
  const [beforeCode, nowCode] = await Promise.all([codeOf(sides.before), codeOf(sides.now)]);

  const presentOf = byIdentity(stage.gathered.results.filter(({ source }) => !source));
  const namesake = byIdentity(nowCode);
  const byCode = new Map(nowCode.map((code) => [code.fingerprint, code]));
  const deletedData = [...touched.changed].filter((file) => touched.isProof(file) && stage.changes.isDeleted(file));
  async function complete(side: Side, codes: CodeProof[]): Promise<WholeProof[]> {
    const withData = dataReader(side);
    const whole: WholeProof[] = [];
    for (const code of codes) {
      // The same code names the same files, so what the present run saw holds for the base as well.
      const twin = namesake(code)?.fingerprint === code.fingerprint ? code : byCode.get(code.fingerprint);
      const seen = twin && presentOf(twin);
      whole.push(await withData(code, seen ? [...dataSeenIn(seen), ...deletedData.filter(reachOfResult(seen))] : []));
    }
    return whole;
  }
  const before = await complete(sides.before, beforeCode);
  const now = (await complete(sides.now, nowCode)).map(({ proof }) => proof);
  const isGone = lackedBy(now);
  return {
    /** Of the base, and changed or deleted. */
    gone: before.filter(({ proof }) => isGone(proof)),
    /** Of the base, and still there. */
    kept: before.filter(({ proof }) => !isGone(proof)),
    fresh: now.filter(lackedBy(before.map(({ proof }) => proof))),
    /** Gives a proof of the base again, with the files that its run turned out to use. */
    completed: (whole: WholeProof, used: string[]) =>
      dataReader(sides.before)(beforeCode[before.indexOf(whole)] as CodeProof, [...whole.data, ...used]),
  };
}
