import type { BaselineEntry } from '../../model/baseline.ts';
import type { CheckFile } from '../../model/check.ts';
import type { Proof } from '../../model/proof.ts';
import type { Assessed } from '../status/assess.ts';
import { aboutCheck, type Found } from './difference.ts';
import type { Succession } from './proofs.ts';
import { lineDiff } from './text-diff.ts';

type ProofPart = Proof['parts'][number];

/** A requirement that turned green in a change which edited the file of a wanting check, or one that it imports. */
export function editedToGreen(
  item: Assessed,
  entry: BaselineEntry,
  checkFiles: CheckFile[],
  changed?: Set<string>,
): Found[] {
  if (!changed || entry.status === 'pass' || item.own.status !== 'pass') return [];
  const wanting = entry.checks.filter(({ outcome }) => outcome !== 'pass');
  const suspects = wanting.length > 0 ? wanting : entry.checks;
  const successors = item.checks.filter(({ name }) => suspects.some((one) => one.name === name));
  const files = new Set([...suspects, ...successors].map(({ file }) => file));
  const edited = checkFiles
    .filter(({ file }) => files.has(file))
    .flatMap(({ file, imports = [] }) => [file, ...imports])
    .concat([...files].filter((file) => /\.[cm]?[jt]s$/.test(file)))
    .find((file) => changed.has(file));
  return edited ? [{ kind: 'check-edited', message: `It turned green in the change that edited ${edited}.` }] : [];
}

/** The parts that differ, each with its like on the other side. A check's file counts as one though it was renamed. */
function differingParts(before: Proof, now: Proof): { old?: ProofPart; part?: ProofPart }[] {
  const changed = (own: Proof, other: Proof) =>
    own.parts.filter((part) => !other.parts.some(({ fingerprint }) => fingerprint === part.fingerprint));
  const roleIn = (proof: Proof, { own, file }: ProofPart) =>
    own ? 'call' : file === proof.file ? 'rest' : `file ${file}`;
  const gone = changed(before, now);
  const pairs = changed(now, before).map((part) => {
    const index = gone.findIndex((old) => roleIn(before, old) === roleIn(now, part));
    return { old: index < 0 ? undefined : gone.splice(index, 1)[0], part };
  });
  return [...pairs, ...gone.map((old) => ({ old }))];
}

export function proofEdits(successions: Succession[]): Found[] {
  return successions.flatMap(({ before, now }) => {
    if (!now) return [];
    return differingParts(before, now).map(({ old, part }): Found => {
      const { own, file } = (part ?? old) as ProofPart;
      const message = own ? `The check "${now.name}" changed.` : `${file} changed, on which "${now.name}" rests.`;
      const key = JSON.stringify([file, old?.fingerprint, part?.fingerprint, own && now.line]);
      const diff = () => lineDiff(old?.text ?? '', part?.text ?? '');
      return { kind: 'check-changed', message, ...aboutCheck(now), edit: { key, diff } };
    });
  });
}
