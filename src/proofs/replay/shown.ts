import { capped } from '../../model/capped.ts';
import type { Proof, ReplayedProof } from '../../model/proof.ts';
import { type Span, withheld } from '../../model/redaction.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import { sha256 } from '../../platform/project-files.ts';
import { fileSpanFinder } from '../runner/file-secrets.ts';
import { readProofFile } from '../runner/proof-files.ts';
import type { Hider } from '../secrets/hide.ts';
import { isCode } from '../secrets/in-source.ts';
import { givenSecrets } from '../secrets/rules.ts';
import type { ProposedChange } from './touched.ts';

function secretsAt(spans: Span[], text: string, file: string): Secret[] {
  // Data may have a password such as "postgres", which must not be hidden everywhere.
  const origin = isCode(file) ? 'named' : 'key';
  return spans.map((span) => ({ value: text.slice(...span), origin, cause: `a secret in ${file}` }));
}

/** A saved report holds no secret, but it says where its source files spell one. */
export function knownSecrets({ project, gathered }: Pick<ProposedChange, 'project' | 'gathered'>): Secret[] {
  const { secrets = [], checkFiles, proofFiles = [] } = gathered;
  const spelt = [...checkFiles, ...proofFiles].flatMap(({ file, sha256: ranAs, redacted }) => {
    const text = redacted && readProofFile(project.root, file);
    return redacted && typeof text === 'string' && sha256(text) === ranAs ? secretsAt(redacted, text, file) : [];
  });
  return [...secrets, ...spelt, ...givenSecrets(project)];
}

/** Searches proofs as source pages are. A trial may quote a secret from either version, so it gives those too. */
export async function searchProofs(proofs: Proof[], known: Secret[], rules: SecretRules) {
  const spansIn = fileSpanFinder(known, rules);
  const shownTexts = new Map<string, string>();
  const spelt: Secret[] = [];
  for (const { file, text } of proofs.flatMap(({ parts }) => parts)) {
    if (shownTexts.has(text)) continue;
    const spans = await spansIn(file, text);
    shownTexts.set(text, withheld(text, spans));
    for (const secret of secretsAt(spans, text, file)) spelt.push(secret);
  }
  const shown = <Given extends Proof>(proof: Given): Given => ({
    ...proof,
    parts: proof.parts.map((part) => ({ ...part, text: shownTexts.get(part.text) })),
  });
  return { spelt, shown };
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
