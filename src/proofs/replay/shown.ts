import { capped } from '../../model/capped.ts';
import { memoize } from '../../model/memoize.ts';
import type { Proof, ReplayedProof } from '../../model/proof.ts';
import { type Span, withheld } from '../../model/redaction.ts';
import type { Secret } from '../../model/secret.ts';
import { sha256 } from '../../platform/project-files.ts';
import { readProofFile } from '../runner/proof-files.ts';
import type { Hider } from '../secrets/hide.ts';
import { variableSecrets } from '../secrets/rules.ts';
import type { ProposedChange } from './touched.ts';

const secretsAt = (spans: Span[], text: string, file: string): Secret[] =>
  spans.map((span) => ({ value: text.slice(...span), origin: 'named', cause: `a secret in ${file}` }));

/** A saved report holds no secret, but it says where its source files spell one. */
export function knownSecrets({ project, gathered }: Pick<ProposedChange, 'project' | 'gathered'>): Secret[] {
  const { secrets = [], checkFiles, proofFiles = [] } = gathered;
  const spelt = [...checkFiles, ...proofFiles].flatMap(({ file, sha256: ranAs, redacted }) => {
    const text = redacted && readProofFile(project.root, file);
    return redacted && typeof text === 'string' && sha256(text) === ranAs ? secretsAt(redacted, text, file) : [];
  });
  return [...secrets, ...spelt, ...variableSecrets(project)];
}

/** A trial may quote a text from either version of a check, and only its source shows that to be a secret. */
export function secretsSpeltIn(proofs: Proof[], { spansInSource }: Hider): Secret[] {
  const files = new Map(proofs.flatMap(({ parts }) => parts.map(({ text, file }) => [text, file])));
  return [...files].flatMap(([text, file]) => secretsAt(spansInSource(text), text, file));
}

/** Redacts proofs as source pages are. */
export function proofRedactor({ spansInSource }: Hider) {
  const shown = memoize((text: string) => withheld(text, spansInSource(text)));
  return <Given extends Proof>(proof: Given): Given => ({
    ...proof,
    parts: proof.parts.map((part) => ({ ...part, text: shown(part.text) })),
  });
}

const LONGEST_TEXT = 200;

/** Hides the secrets in a text of the trials, and cuts it short. */
export const textRedactor = ({ forCheck }: Hider, secrets: Secret[]) => {
  const hide = forCheck(secrets, new Set());
  return (text: string): string => capped(hide(text), LONGEST_TEXT);
};

/** All that came of running a proof, fit to be shown. */
export function shownRun(
  { replay, counterExample, lost }: ReplayedProof,
  show: (text: string) => string,
): Partial<ReplayedProof> {
  return {
    replay: replay && {
      outcome: replay.outcome,
      blocked: replay.blocked && show(replay.blocked),
      error: replay.error && { message: show(replay.error.message) },
    },
    counterExample: counterExample && {
      ...counterExample,
      when: counterExample.when && show(counterExample.when),
      fails: [...new Set(counterExample.fails)].map(show),
      lacks: counterExample.lacks.map(show),
    },
    lost: lost?.map(show),
  };
}
