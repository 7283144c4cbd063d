import type { BoundResult, CheckFile } from '../../model/check.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { lockForm, withoutLine } from '../../model/lock-form.ts';
import { cleanObservation } from '../../model/observation-text.ts';
import { redactor, spanFinder } from '../../model/redaction.ts';
import { emptyObservation } from '../../model/worker-protocol.ts';
import { describeCheckFile, loadProblem, proofDataOf } from './check-files.ts';
import type { FoundCheck } from './lane.ts';
import { resultOf } from './outcome.ts';
import type { CheckRun, FileRun } from './run-checks.ts';

const LONGEST_TEXT = 1000;

type Redact = (text: string) => string;

interface Ran {
  results: BoundResult[];
  /** Every check that was declared, whether or not it was run. */
  declared: FoundCheck[];
  checkFiles: CheckFile[];
  diagnostics: Diagnostic[];
}

export const secretsOf = (fileRuns: FileRun[]): string[] => [
  ...new Set(fileRuns.flatMap(({ runs }) => [...runs.values()].flatMap((run) => run.secrets))),
];

/** What is locked must not depend on which other checks ran. */
function lockedMissing({ observation: { missing }, secrets }: CheckRun): string[] {
  return cleanObservation({ ...emptyObservation(), missing }, redactor(secrets), LONGEST_TEXT).missing.map(withoutLine);
}

function toResult(check: FoundCheck, run: CheckRun, redact: Redact): BoundResult {
  const { requirements, name, file, line, written, target, options } = check;
  const { observation, controls, pageText = '' } = run;
  const { proofData: schemas, ...observed } = resultOf(cleanObservation(observation, redact, LONGEST_TEXT));
  if (redact(pageText) !== pageText) {
    observed.receipts = observed.receipts.map((one) => (one.kind === 'page' ? { kind: 'page', path: one.path } : one));
  }
  const { covers, needs } = options;
  const proofData = proofDataOf(options, schemas).filter((path) => redact(path) === path);
  return {
    requirements,
    name,
    file,
    line,
    ...(written && { written }),
    ...observed,
    ...(observed.missing.length > 0 && lockForm(lockedMissing(run), observed.missing)),
    ...(covers && { covers }),
    ...(needs && { needs }),
    ...(controls && { controls }),
    ...(proofData.length > 0 && { proofData }),
    ...(target !== undefined && { target }),
  };
}

/** A test case as it is shown. The lock form of what it lacks stays as it was read, and its name pairs with either form. */
export function shownCase(result: BoundResult, redact: Redact): BoundResult {
  const { assertions, missing } = cleanObservation(result, redact, Infinity);
  return { ...result, name: redact(result.name), assertions, missing, ...lockForm(result.missing, missing) };
}

/** Turns runs into results. A value that one check found to be secret is withheld from all of them. */
export function collectResults(fileRuns: FileRun[], secrets = secretsOf(fileRuns)): Ran {
  const [redact, findSpans] = [redactor(secrets), spanFinder(secrets)];
  return {
    results: fileRuns.flatMap(({ checks, runs }) =>
      checks.flatMap((check) => {
        const run = runs.get(check);
        return run ? [toResult(check, run, redact)] : [];
      }),
    ),
    declared: fileRuns.flatMap(({ checks }) => checks),
    checkFiles: fileRuns.map((fileRun) => describeCheckFile(fileRun, findSpans)),
    diagnostics: fileRuns
      .flatMap(({ file, reply }) => loadProblem(file, reply) ?? [])
      .map((diagnostic) => ({ ...diagnostic, message: redact(diagnostic.message) })),
  };
}
