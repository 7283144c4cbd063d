import type { ChangedProofs, Proof, ReplayedProof } from '../../model/proof.ts';
import { type Identity, keysOf } from '../../model/worker-protocol.ts';
import { collectResults, secretsOf } from '../runner/collect-results.ts';
import { createHider } from '../secrets/hide.ts';
import { secretRulesOf } from '../secrets/rules.ts';
import { dataReader, type WholeProof } from './source/proof-data.ts';
import { type CodeProof, readProofs, type Side } from './source/side.ts';
import type { FileRun } from '../runner/run-checks.ts';
import { idsToCheck, scopeOf } from '../../verdict/status/selection.ts';
import type { RunOptions } from '../../inputs/options.ts';
import type { Project } from '../project.ts';
import { heirsOf } from '../../verdict/case/family.ts';
import { byIdentity, lackedBy, renamedProofs } from './identity.ts';
import { movedEvidence } from './moved-evidence.ts';
import { openRerunner, type Rerunner, undeclared } from './rerun.ts';
import { knownSecrets, proofRedactor } from './shown.ts';
import { sidesOf } from './sides.ts';
import { dataSeenIn, type Gathered, type Touched } from './touched.ts';

/** Whether this run is concerned with a proof: by its filters, and by what applies. */
function concernOf(project: Project, { filters = [] }: RunOptions): (proof: Identity) => boolean {
  const { requirements } = project;
  const heirs = heirsOf(requirements);
  const [wanted, inScope] = [idsToCheck(requirements, filters, project), scopeOf(filters, project)];
  return (proof) =>
    proof.requirements.some((given) => {
      const id = heirs.get(given);
      return id === undefined ? inScope(given) : wanted.has(id) && project.applies(id, proof.target);
    });
}

/** Runs the base's proofs. One may name a changed schema only as it runs, and then runs again with the base's. */
async function replay(side: Side, proofs: Map<CodeProof, WholeProof>, changed: Set<string>, rerunner: Rerunner) {
  const withData = dataReader(side);
  const data: Record<string, string> = {};
  let fileRuns: FileRun[] | undefined;
  let laid = 0;
  for (;;) {
    const named = [...proofs.values()].flatMap((whole) => whole.data).filter((file) => changed.has(file));
    if (fileRuns && named.length === laid) return fileRuns;
    laid = named.length;
    for (const file of named) data[file] ??= Buffer.from(side.read(file) ?? '').toString('base64');
    const schemas = Object.fromEntries(
      [...proofs].flatMap(([code, whole]) =>
        keysOf(code).map((key) => [key, whole.data.filter((file) => !code.controls.includes(file))]),
      ),
    );
    fileRuns = await rerunner.run(side, { ...side.overlay, data, schemas }, [...proofs.keys()]);
    const ranAs = byIdentity(collectResults(fileRuns).results);
    for (const [code, whole] of proofs)
      proofs.set(code, await withData(code, [...whole.data, ...(ranAs(code)?.proofData ?? [])]));
  }
}

export async function compareTouched(
  project: Project,
  options: RunOptions,
  gathered: Gathered,
  touched: Touched,
): Promise<ChangedProofs> {
  const sides = await sidesOf(project, gathered, touched);
  const presentOf = byIdentity(gathered.results.filter(({ source }) => !source));
  const rerunner = await openRerunner(project, options);
  try {
    const concerns = concernOf(project, options);
    const beforeCode = (await readProofs(sides.before, rerunner.load)).filter(concerns);
    const nowCode = (await readProofs(sides.now, rerunner.load)).filter(concerns);

    // The same code names the same schemas, so what the present run saw holds for the base as well.
    const namesake = byIdentity(nowCode);
    const byCode = new Map(nowCode.map((code) => [code.fingerprint, code]));
    async function complete(side: Side, codes: CodeProof[]) {
      const [withData, whole] = [dataReader(side), new Map<CodeProof, WholeProof>()];
      for (const code of codes) {
        const twin = namesake(code)?.fingerprint === code.fingerprint ? code : byCode.get(code.fingerprint);
        const seen = twin && presentOf(twin);
        whole.set(code, await withData(code, seen ? dataSeenIn(seen) : []));
      }
      return whole;
    }
    const [before, now] = [await complete(sides.before, beforeCode), await complete(sides.now, nowCode)];
    const proofsIn = (whole: typeof before) => [...whole.values()].map(({ proof }) => proof);
    const fresh = proofsIn(now).filter(lackedBy(proofsIn(before)));
    const isGone = lackedBy(proofsIn(now));
    for (const [code, { proof }] of before) if (!isGone(proof)) before.delete(code);

    const renamed = renamedProofs(proofsIn(before), fresh, presentOf);
    const toRun = new Map([...before].filter(([, { proof }]) => !renamed.has(proof)));
    const fileRuns = toRun.size > 0 ? await replay(sides.before, toRun, touched.changed, rerunner) : [];
    const secrets = [...knownSecrets(project, gathered), ...secretsOf(fileRuns)];
    const hider = createHider(secrets, secretRulesOf(project));
    const replayOf = byIdentity(collectResults(fileRuns, secrets).results);
    const shown = proofRedactor(hider);
    const hasMoved = movedEvidence(project, touched, fresh, presentOf);
    const fileRunOf = new Map(fileRuns.map((fileRun) => [fileRun.file, fileRun]));

    async function replayed(proof: Proof): Promise<ReplayedProof> {
      const fileRun = fileRunOf.get(proof.file);
      const result = renamed.get(proof) ?? replayOf(proof) ?? (fileRun && undeclared(proof, fileRun, hider.hide));
      if (!result) return shown(proof);
      const { requirements, lockedMissing, ...replay } = result;
      const inconclusive = result.outcome === 'error' || (await hasMoved(proof, result));
      return { ...shown(proof), replay, ...(inconclusive && { inconclusive }) };
    }
    const replays: ReplayedProof[] = [];
    for (const [code, whole] of before) replays.push(await replayed((toRun.get(code) ?? whole).proof));
    return { before: replays, now: fresh.map(shown) };
  } finally {
    await rerunner.close();
  }
}
