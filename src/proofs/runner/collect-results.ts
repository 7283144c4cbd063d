import type { BoundResult } from '../../model/check.ts';
import { lockForm, withoutLine } from '../../model/lock-form.ts';
import { cleanObservation } from '../../model/observation-text.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import { emptyObservation } from '../../model/worker-protocol.ts';
import { createHider, type Hider, lockHiderOf } from '../secrets/hide.ts';
import { secretsInSource } from '../secrets/in-source.ts';
import { isHiddenEverywhere } from '../secrets/values.ts';
import { describeCheckFile, proofDataOf } from './check-files.ts';
import type { FoundCheck } from './lane.ts';
import { resultOf } from './outcome.ts';
import type { CheckRun, FileRun } from './run-checks.ts';

const LONGEST_TEXT = 1000;

/** What the checks met, and what their sources spell out, as far as it concerns other checks too. */
export function secretsOf(fileRuns: FileRun[], rules: SecretRules): Secret[] {
  const shared = new Map<string, Secret>();
  for (const { source, runs } of fileRuns) {
    for (const secrets of [...[...runs.values()].map((run) => run.secrets), secretsInSource(source, rules)]) {
      for (const secret of secrets) {
        const key = secret.origin + secret.value;
        if (!shared.has(key) && (secret.origin === 'revealed' || isHiddenEverywhere(secret))) shared.set(key, secret);
      }
    }
  }
  const all = [...shared.values()];
  const revealed = all.filter(({ origin }) => origin === 'revealed');
  return all.filter((one) => one.origin !== 'shape' || !revealed.some(({ value }) => value.includes(one.value)));
}

/** What is locked must not depend on which other checks ran. */
function lockedMissing({ observation: { missing }, secrets }: CheckRun, rules: SecretRules): string[] {
  const hide = lockHiderOf(secrets, rules);
  return cleanObservation({ ...emptyObservation(), missing }, (text) => hide(text), LONGEST_TEXT).missing.map(
    withoutLine,
  );
}

/** What a run amounts to, with its secrets hidden. */
export const shownResult = ({ observation, secrets }: CheckRun, hider: Hider, causes = new Set<string>()) =>
  resultOf(cleanObservation(observation, hider.forCheck(secrets, causes), LONGEST_TEXT));

function toResult(check: FoundCheck, run: CheckRun, hider: Hider, rules: SecretRules): BoundResult {
  const { requirements, name, file, line, written, target, options } = check;
  const { observation, controls, pageText = '' } = run;
  const causes = new Set(observation.hidden);
  const redact = hider.forCheck(run.secrets, causes);
  const { proofData: schemas, ...observed } = shownResult(run, hider, causes);
  if (redact(pageText) !== pageText) {
    observed.receipts = observed.receipts.map((one) => (one.kind === 'page' ? { kind: 'page', path: one.path } : one));
  }
  const { covers, needs } = options;
  const proofData = proofDataOf(options, schemas).filter((path) => redact(path, true) === path);
  return {
    requirements,
    name,
    file,
    line,
    ...(written && { written }),
    ...observed,
    ...(observed.missing.length > 0 && lockForm(lockedMissing(run, rules), observed.missing)),
    ...hider.explained(causes),
    ...(covers && { covers }),
    ...(needs && { needs }),
    ...(controls && { controls }),
    ...(proofData.length > 0 && { proofData }),
    ...(target !== undefined && { target }),
  };
}

/** Turns runs into results. A value that one check found to be secret is withheld from all of them. */
export function collectResults(fileRuns: FileRun[], secrets: Secret[], rules: SecretRules) {
  const hider = createHider(secrets, rules);
  return {
    results: fileRuns.flatMap(({ checks, runs }) =>
      checks.flatMap((check) => {
        const run = runs.get(check);
        return run ? [toResult(check, run, hider, rules)] : [];
      }),
    ),
    /** Every check that was declared, whether or not it was run. */
    declared: fileRuns.flatMap(({ checks }) => checks),
    checkFiles: fileRuns.map((fileRun) => describeCheckFile(fileRun, hider.spansInSource)),
  };
}
