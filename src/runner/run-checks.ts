import { type BoundResult, type CheckFile, type Control, held } from '../model/check.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { cleanObservation } from '../model/observation-text.ts';
import { redactor } from '../model/redaction.ts';
import { emptyObservation, type Finished, type Observation } from '../model/worker-protocol.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { describeCheckFile, loadProblem, readCheckSource } from './check-files.ts';
import type { FoundCheck, Lane } from './lane.ts';
import { outcomeOf, resultOf } from './outcome.ts';
import { schedule } from './schedule.ts';
import type { LoadReply, WorkerSettings } from './worker-process.ts';

const LONGEST_TEXT = 1000;

export interface Progress {
  done: number;
  total: number;
}

interface CheckRun extends Finished {
  controls?: Control[];
}

/** What one check file did, not yet redacted by what other files found to be secret. */
export interface FileRun {
  file: string;
  source: string;
  reply: LoadReply;
  checks: FoundCheck[];
  runs: Map<FoundCheck, CheckRun>;
}

export interface RunRequest {
  root: string;
  sandbox: Sandbox;
  settings: WorkerSettings;
  files: string[];
  /** Says whether to run a check, or gives an earlier run that still stands. */
  choose(check: FoundCheck): boolean | CheckRun;
  onProgress?: (progress: Progress) => void;
}

export interface Ran {
  results: BoundResult[];
  /** Every check that was declared, whether or not it was run. */
  declared: Pick<BoundResult, 'requirements' | 'name' | 'file' | 'line'>[];
  checkFiles: CheckFile[];
  diagnostics: Diagnostic[];
}

const unrun = (why: Partial<Observation>): CheckRun => ({
  observation: { ...emptyObservation(), ...why },
  secrets: [],
});

async function runWithControls(check: FoundCheck, lane: Lane): Promise<CheckRun> {
  const run = await lane.run(check, {});
  if (!held(outcomeOf(run.observation))) return run;
  const controls: Control[] = [];
  for (const swaps of check.options.rejects ?? []) {
    const { observation, secrets } = await lane.run(check, { swaps });
    const { outcome, missing, error } = resultOf(observation);
    controls.push({ swaps, outcome });
    run.secrets.push(...secrets);
    if (outcome === 'fail') continue;
    const swapped = Object.entries(swaps).map(([good, bad]) => `${bad} in place of ${good}`);
    const detail = error?.message ?? missing.join(', ');
    run.observation.error ??= {
      message: `It must fail with ${swapped.join(' and ')}, but its outcome was ${outcome}${detail ? `: ${detail}` : '.'}`,
    };
  }
  return { ...run, controls };
}

export async function runFiles({ root, files, choose, onProgress, ...place }: RunRequest): Promise<FileRun[]> {
  const sources = new Map(files.map((file) => [file, readCheckSource(root, file)]));
  const fileRuns = new Map<string, FileRun>();
  const progress = { done: 0, total: 0 };
  const finish = (check: FoundCheck, run: CheckRun) => {
    fileRuns.get(check.file)?.runs.set(check, run);
    progress.done++;
    onProgress?.(progress);
  };
  await schedule({
    ...place,
    files,
    onLoaded(file, reply, checks) {
      const runs = new Map<FoundCheck, CheckRun>();
      fileRuns.set(file, { file, source: sources.get(file) ?? '', reply, checks, runs });
      const wanted = checks.filter((check) => {
        const choice = choose(check);
        if (typeof choice === 'object') runs.set(check, choice);
        return choice === true;
      });
      progress.total += wanted.length;
      onProgress?.(progress);
      return wanted;
    },
    onDenied: (check, blocked) => finish(check, unrun({ blocked })),
    async visit(checks, lane) {
      const isPlain = ({ invalid, options }: FoundCheck) => !invalid && !options.rejects?.length;
      for await (const [check, run] of lane.runEach(checks.filter(isPlain))) finish(check, run);
      for (const check of checks.filter((one) => !isPlain(one))) {
        finish(
          check,
          check.invalid ? unrun({ error: { message: check.invalid } }) : await runWithControls(check, lane),
        );
      }
    },
  });
  return files.flatMap((file) => fileRuns.get(file) ?? []);
}

/** Turns runs into results. A value that one check found to be secret is withheld from all of them. */
export function collectResults(fileRuns: FileRun[]): Ran {
  const secrets = new Set(fileRuns.flatMap(({ runs }) => [...runs.values()].flatMap((run) => run.secrets)));
  const redact = redactor(secrets);
  const toResult = (check: FoundCheck, { observation, controls, pageText = '' }: CheckRun): BoundResult => {
    const { requirements, name, file, line, options } = check;
    const observed = resultOf(cleanObservation(observation, redact, LONGEST_TEXT));
    if (redact(pageText) !== pageText) {
      observed.receipts = observed.receipts.map((one) =>
        one.kind === 'page' ? { kind: 'page', path: one.path } : one,
      );
    }
    const { covers, needs } = options;
    const declared = { ...(covers && { covers }), ...(needs && { needs }), ...(controls && { controls }) };
    return { requirements, name, file, line, ...observed, ...declared };
  };
  return {
    results: fileRuns.flatMap(({ checks, runs }) =>
      checks.flatMap((check) => {
        const run = runs.get(check);
        return run ? [toResult(check, run)] : [];
      }),
    ),
    declared: fileRuns.flatMap(({ checks }) => checks),
    checkFiles: fileRuns.map(({ file, source, reply }) => describeCheckFile(file, source, reply, secrets)),
    diagnostics: fileRuns
      .flatMap(({ file, reply }) => loadProblem(file, reply) ?? [])
      .map((diagnostic) => ({ ...diagnostic, message: redact(diagnostic.message) })),
  };
}
