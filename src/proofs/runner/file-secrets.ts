// The secrets in files that no reader has searched: what checks import, and what a page or a diff shows as source.
import { memoize } from '../../model/memoize.ts';
import type { Span } from '../../model/redaction.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import { createHider } from '../secrets/hide.ts';
import { isCode, secretsInSource } from '../secrets/in-source.ts';
import { importsOf } from './check-files.ts';
import { proofMatcher, readProofFile } from './proof-files.ts';
import type { FileRun } from './run-checks.ts';

async function secretsIn(file: string, text: string, rules: SecretRules): Promise<Secret[]> {
  return isCode(file)
    ? secretsInSource(text, rules)
    : (await import('../evidence/secrets.ts')).secretsInFile(text, rules);
}

type FileSpans = (file: string, text: string) => Promise<Span[]>;

/** Finds where a file of code or data spells a secret: one of these, or one of its own. */
export function fileSpanFinder(secrets: Secret[], rules: SecretRules): FileSpans {
  const { spansInSource, spansInData } = createHider(secrets, rules);
  return async (file, text) =>
    isCode(file) ? spansInSource(text) : spansInData(text, await secretsIn(file, text, rules));
}

/** Finds the secrets of a helper, or of data that a check file imports. The product's own code is not searched. */
export function importSearcher(root: string, proofs: string[], rules: SecretRules) {
  const isProof = proofMatcher(proofs);
  return memoize(async (file: string) => {
    const text = (!isCode(file) || isProof(file)) && readProofFile(root, file);
    return typeof text === 'string' ? secretsIn(file, text, rules) : [];
  });
}

/** A check has met the secrets of all that it imports. */
export function withImportedSecrets(fileRuns: FileRun[], root: string, proofs: string[], rules: SecretRules) {
  const secretsOfImport = importSearcher(root, proofs, rules);
  return Promise.all(
    fileRuns.map(async (fileRun) => {
      const imported = (await Promise.all(importsOf(fileRun).map(secretsOfImport))).flat();
      if (imported.length === 0) return fileRun;
      const runs = new Map(fileRun.runs);
      for (const [check, run] of runs) runs.set(check, { ...run, secrets: [...run.secrets, ...imported] });
      return { ...fileRun, runs };
    }),
  );
}
