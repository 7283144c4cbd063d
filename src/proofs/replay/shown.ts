import type { Proof } from '../../model/proof.ts';
import { withheld } from '../../model/redaction.ts';
import type { Secret } from '../../model/secret.ts';
import { sha256 } from '../../platform/project-files.ts';
import { readProofFile } from '../runner/proof-files.ts';
import type { Hider } from '../secrets/hide.ts';
import { variableSecrets } from '../secrets/rules.ts';
import type { Project } from '../project.ts';
import type { Gathered } from './touched.ts';

/** A saved report holds no secret, but it says where its source files spell one. */
export function knownSecrets(project: Project, { secrets = [], checkFiles, proofFiles = [] }: Gathered): Secret[] {
  const spelt = [...checkFiles, ...proofFiles].flatMap(({ file, sha256: ranAs, redacted }) => {
    const text = redacted && readProofFile(project.root, file);
    return redacted && typeof text === 'string' && sha256(text) === ranAs
      ? redacted.map((span): Secret => ({ value: text.slice(...span), origin: 'named', cause: `a secret in ${file}` }))
      : [];
  });
  return [...secrets, ...spelt, ...variableSecrets(project)];
}

/** Redacts proofs as source pages are. Demands that differ only in a secret are numbered, and so stay apart. */
export function proofRedactor({ spansInSource }: Hider): (proof: Proof) => Proof {
  const texts = new Map<string, string>();
  const numbers = new Map<string, number>();
  const shown = (text: string) =>
    texts.get(text) ?? (texts.set(text, withheld(text, spansInSource(text))).get(text) as string);
  function shownDemand(demand: string): string {
    if (shown(demand) === demand) return demand;
    if (!numbers.has(demand)) numbers.set(demand, numbers.size + 1);
    return `${shown(demand)} (value ${numbers.get(demand)})`;
  }
  return (proof) => ({
    ...proof,
    parts: proof.parts.map((part) => ({ ...part, text: shown(part.text) })),
    demands: proof.demands.map(shownDemand),
  });
}
