import type { BaselineEntry } from '../../model/baseline.ts';
import type { ChangedProofs, Proof } from '../../model/proof.ts';
import type { Change } from '../../model/report.ts';
import type { Assessed } from '../assess.ts';
import type { Case } from '../case.ts';
import type { Pairing } from '../compare/pairing.ts';
import { successionsOf } from '../compare/proofs.ts';
import { lineDiff } from '../compare/text-diff.ts';
import type { sharedEdits } from './shared.ts';

type Part = Proof['parts'][number];

/** The file of a wanting check, or one that it imports, if this change edited it and the requirement turned green. */
export function editedToGreen({ checks, own }: Assessed, [entry]: BaselineEntry[], given: Case): string | undefined {
  if (!entry || entry.status === 'pass' || own.status !== 'pass') return undefined;
  const wanting = entry.checks.filter(({ outcome }) => outcome !== 'pass');
  const suspects = wanting.length > 0 ? wanting : entry.checks;
  const files = new Set(
    [...suspects, ...checks.filter(({ name }) => suspects.some((one) => one.name === name))].map(({ file }) => file),
  );
  return given.checkFiles
    .filter(({ file }) => files.has(file))
    .flatMap(({ file, imports = [] }) => [file, ...imports])
    .concat([...files].filter((file) => /\.[cm]?[jt]s$/.test(file)))
    .find((file) => given.base?.changedFiles.has(file));
}

/** The parts that differ, each with its like on the other side. A check's file counts as one though it was renamed. */
function differingParts(before: Proof, now: Proof): [Part | undefined, Part | undefined][] {
  const changed = (own: Proof, other: Proof) =>
    own.parts.filter((part) => !other.parts.some(({ fingerprint }) => fingerprint === part.fingerprint));
  const roleIn = (proof: Proof, { own, file }: Part) => (own ? 'call' : file === proof.file ? 'rest' : `file ${file}`);
  const [gone, fresh] = [changed(before, now), changed(now, before)];
  const pairs = fresh.map((part): [Part | undefined, Part] => {
    const index = gone.findIndex((old) => roleIn(before, old) === roleIn(now, part));
    return [index < 0 ? undefined : gone.splice(index, 1)[0], part];
  });
  return [...pairs, ...gone.map((part): [Part, undefined] => [part, undefined])];
}

/** Names each check that came, went or changed. `isNamed` says that another change already does. */
export function checkChanges(
  item: Assessed,
  pairing: Pairing,
  proofs: ChangedProofs,
  isNamed: (check: string) => boolean,
  share: ReturnType<typeof sharedEdits>,
): Change[] {
  const { id } = item.requirement;
  const about = ({ name, target }: { name: string; target?: string }) => ({
    id,
    check: name,
    ...(target && { target }),
  });
  const changed = (check: Parameters<typeof about>[0], message: string): Change => ({
    ...about(check),
    kind: 'check-changed',
    message,
  });
  const successions = successionsOf(item, proofs, pairing);
  const replacements = new Map([
    ...pairing.replaced.map(([{ name }, heir]) => [name, heir] as const),
    ...successions.flatMap(({ before: { name }, successor }) =>
      successor && successor.name !== name ? [[name, successor] as const] : [],
    ),
  ]);
  const heirs = new Set(replacements.values());
  const gone = new Map(
    [...pairing.gone, ...successions.filter(({ successor }) => !successor).map(({ before }) => before)].map((one) => [
      one.name,
      one,
    ]),
  );

  const edits = successions.flatMap(({ before, now }) =>
    (now ? differingParts(before, now) : []).map(([old, part]) => {
      const { own, file } = (part ?? old) as Part;
      const change = changed(
        now as Proof,
        own ? `The check "${now?.name}" changed.` : `${file} changed, on which "${now?.name}" rests.`,
      );
      const key = JSON.stringify([file, old?.fingerprint, part?.fingerprint, own && now?.line]);
      return share(key, change, () => lineDiff(old?.text ?? '', part?.text ?? ''));
    }),
  );
  return [
    ...[...replacements].map(([name, heir]): Change => ({
      ...about(heir),
      kind: 'check-replaced',
      message: `"${heir.name}" stands in for "${name}".`,
    })),
    ...edits,
    ...[...gone.values()]
      .filter(({ name }) => !replacements.has(name) && !isNamed(name))
      .map((check) => changed(check, `The check "${check.name}" is gone.`)),
    ...pairing.added
      .filter(
        (check) =>
          !heirs.has(check) && !isNamed(check.name) && !successions.some(({ successor }) => successor === check),
      )
      .map((check) =>
        changed(check, `The check "${check.name}" is new to the baseline; its outcome is ${check.outcome}.`),
      ),
  ];
}
