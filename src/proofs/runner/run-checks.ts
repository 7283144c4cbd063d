import { type Control, held } from '../../model/check.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Finished } from '../../model/worker-protocol.ts';
import { loadProblem, readCheckSource } from './check-files.ts';
import { type FoundCheck, type Lane, unrun } from './lane.ts';
import { outcomeOf, resultOf } from './outcome.ts';
import { addPlaces } from './places.ts';
import { type Schedule, schedule } from './schedule.ts';
import type { LoadReply } from './worker-process.ts';
import type { RunOptions } from '../../inputs/options.ts';

export interface CheckRun extends Finished {
  controls?: Control[];
}

/** What one check file did for all its targets, not yet redacted by what other files found to be secret. */
export interface FileRun {
  file: string;
  source: string;
  reply: LoadReply;
  checks: FoundCheck[];
  runs: Map<FoundCheck, CheckRun>;
}

export interface RunRequest extends Omit<Schedule, 'wanted' | 'onDenied' | 'visit'> {
  root: string;
  /** Says whether to run a check, or gives an earlier run that still stands. */
  choose(check: FoundCheck): boolean | CheckRun;
  onProgress?: RunOptions['onProgress'];
}

/** Under the project's values, a standard's control may be no bad evidence, or lie where the check does not look. */
export async function runControl(check: FoundCheck, lane: Lane, swaps: Control['swaps']): Promise<Finished> {
  const run = await lane.run(check, { swaps });
  if (outcomeOf(run.observation) === 'fail' || !check.standard) return run;
  const again = await lane.run(check, { swaps, defaults: true });
  return { ...again, secrets: [...run.secrets, ...again.secrets] };
}

async function runWithControls(check: FoundCheck, lane: Lane): Promise<CheckRun> {
  if (check.invalid) return unrun({ error: { message: check.invalid } });
  const run = await lane.run(check, {});
  if (!held(outcomeOf(run.observation))) return run;
  const controls: Control[] = [];
  for (const swaps of check.options.rejects ?? []) {
    const { observation, secrets } = await runControl(check, lane, swaps);
    const { outcome, missing, error } = resultOf(observation);
    controls.push({ swaps, outcome });
    run.secrets = run.secrets.concat(secrets);
    if (outcome === 'fail') continue;
    const swapped = Object.entries(swaps).map(([good, bad]) => `${bad} in place of ${good}`);
    const detail = error?.message ?? missing.join(', ');
    run.observation.error ??= {
      message: `With ${swapped.join(' and ')}, it should fail, but its outcome was ${outcome}${detail ? `: ${detail}` : '.'}`,
    };
  }
  return { ...run, controls };
}

export async function runFiles({ root, choose, onProgress, ...place }: RunRequest): Promise<FileRun[]> {
  const sources = new Map(place.files.map((file) => [file, readCheckSource(root, file)]));
  const runs = new Map<FoundCheck, CheckRun>();
  const progress = { done: 0, total: 0 };
  const finish = (check: FoundCheck, run: CheckRun) => {
    runs.set(check, run);
    progress.done++;
    onProgress?.(progress);
  };
  const loads = await schedule({
    ...place,
    wanted(checks) {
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
      for (const check of checks.filter((one) => !isPlain(one))) finish(check, await runWithControls(check, lane));
      // Last, so that a rerun can change nothing for another check.
      await addPlaces(checks, runs, lane);
    },
  });
  const runsByFile = groupBy([...runs], ([check]) => check.file);
  return [...groupBy(loads, ({ file }) => file)].map(([file, own]) => ({
    file,
    source: sources.get(file) ?? '',
    // A load that went wrong for any target counts for the file.
    reply: own.map(({ reply }) => reply).reduce((kept, reply) => (loadProblem(file, reply) ? reply : kept)),
    checks: own.flatMap(({ checks }) => checks),
    runs: new Map(runsByFile.get(file)),
  }));
}
