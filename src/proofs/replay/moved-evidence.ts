import type { BoundResult, Receipt } from '../../model/check.ts';
import type { Proof } from '../../model/proof.ts';
import { findFiles, hasEntry } from '../../platform/project-files.ts';
import { asProjectPaths } from '../runner/check-files.ts';
import type { Project } from '../project.ts';
import type { Lookup } from './identity.ts';
import type { Touched } from './touched.ts';

const isAbsence = (receipt: Receipt) =>
  (receipt.kind === 'exists' && !receipt.exists) || (receipt.kind === 'glob' && receipt.matches === 0);

const placeOf = (receipt: Receipt) =>
  receipt.kind === 'run' ? (receipt.command[0] ?? '') : receipt.kind === 'glob' ? receipt.pattern : receipt.path;

/** What a run looked for and did not find. `run()` leaves no receipt for an absent script. */
const absentIn = ({ receipts, missing }: BoundResult): string[] => [
  ...new Set([...receipts.filter(isAbsence).map(placeOf), ...missing.filter((item) => item.startsWith('./'))]),
];

/** Whether a present check reads evidence that the base's proof neither read nor names. */
function readsAnother(proof: Proof, replay: BoundResult, successors: BoundResult[]): boolean {
  const former = new Set(replay.receipts.map(placeOf));
  const isNamed = (place: string) =>
    proof.parts.some(({ text }) => [...`'"\``].some((quote) => text.includes(quote + place + quote)));
  return successors.some(({ receipts, proofData = [] }) =>
    receipts
      .filter((receipt) => !isAbsence(receipt))
      .map(placeOf)
      .some((place) => !former.has(place) && !proofData.includes(place) && !isNamed(place)),
  );
}

/** Whether the base had what the replay lacks: in its commit or, for a file that git does not track, by its lock. */
async function lacksWhatItHad(result: BoundResult, { base }: Project, { tree }: Touched): Promise<boolean> {
  const absent = absentIn(result);
  const locked = result.requirements
    .flatMap((id) => base?.baseline.get(id)?.checks ?? [])
    .find(({ name }) => name === result.name);
  const missing = result.lockedMissing ?? result.missing;
  const wasFound = locked?.outcome === 'pass' || locked?.outcome === 'partial' || locked?.outcome === 'fail';
  if (wasFound && absent.some((place) => missing.includes(place) && !locked.missing.includes(place))) return true;
  const places = absent.flatMap(asProjectPaths);
  const patterns = places.filter((place) => place.includes('*'));
  await Promise.all([tree.add(places), patterns.length > 0 && tree.addMatching(patterns)]);
  return (
    places.some((place) => !patterns.includes(place) && hasEntry(tree.root, place)) ||
    findFiles(tree.root, patterns).length > 0
  );
}

/** Tells whether a replay lacks a file that the base had, while the proofs that follow it read another. */
export function movedEvidence(project: Project, touched: Touched, fresh: Proof[], presentOf: Lookup<BoundResult>) {
  const formerIds = new Map(project.requirements.map(({ id, was }) => [id, was]));
  const heirs = new Map<string, Proof[]>();
  for (const proof of fresh) {
    for (const id of proof.requirements.flatMap((one) => [one, ...(formerIds.get(one) ?? [])])) {
      if (!heirs.get(id)?.push(proof)) heirs.set(id, [proof]);
    }
  }
  return async (proof: Proof, replay: BoundResult): Promise<boolean> => {
    if (absentIn(replay).length === 0) return false;
    const related = proof.requirements
      .flatMap((id) => heirs.get(id) ?? [])
      .filter(({ target }) => !target || !proof.target || target === proof.target);
    const named = related.filter(({ name }) => name === proof.name);
    const successors = (named.length > 0 ? named : related).flatMap((one) => presentOf(one) ?? []);
    return readsAnother(proof, replay, successors) && lacksWhatItHad(replay, project, touched);
  };
}
