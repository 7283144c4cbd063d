import { existsSync, mkdirSync } from 'node:fs';
import { LOCK_FILE } from '../model/baseline.ts';
import type { Reading } from '../model/config.ts';
import { type Diagnostic, isProblem } from '../model/diagnostic.ts';
import { acceptEvaluation } from '../pipeline/accept.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import type { RunOptions } from '../inputs/options.ts';
import { realRoot } from '../inputs/snapshot/files.ts';
import { projectOf } from '../pipeline/project.ts';
import { readSnapshots } from '../pipeline/read.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import { specGlobs } from '../inputs/snapshot/submodules.ts';
import type { Offer } from './detect/advice.ts';
import { isLockDeleted, lockDeleted, planProject } from './plan-project.ts';
import { planWorkflows } from './plan-workflows.ts';
import { isTaken, writeNew } from './scaffold/write-new.ts';
import type { StandardSummary } from './standard-summary.ts';

export interface Initialised {
  written: string[];
  kept: string[];
  found?: { requirements: number; share?: number | undefined; example?: true } & Pick<Reading, 'spec' | 'conventions'>;
  /** For `--standard`: what the checks of each one found. */
  standards?: StandardSummary[];
  /** The specs that were seen, and not adopted. */
  candidates?: Offer[];
  diagnostics: Diagnostic[];
  next: string;
}

/** Only a first lock is written here, and with no reason, so no step down can be accepted by it. */
async function startLock(root: string, options: RunOptions) {
  const { now } = await readSnapshots(options);
  if (isTaken(root, LOCK_FILE) || (await isLockDeleted(root))) {
    const project = await projectOf({ now }, options);
    const deleted = isTaken(root, LOCK_FILE) ? [] : [lockDeleted()];
    return { project, written: false, diagnostics: [...project.diagnostics, ...deleted] };
  }
  const evaluation = await evaluate({ now, results: gatherResults }, options);
  const { written, report } = await acceptEvaluation(evaluation);
  return { project: evaluation.project, written, diagnostics: report.diagnostics };
}

function nextAmong([first]: Offer[], faults: Diagnostic[]): string {
  if (!first) return 'fix the errors above, then upheld init';
  return faults.every(({ code }) => code === 'unmarked-spec') && !first.doubt ? first.command : 'one of these commands';
}

export async function startProject(options: RunOptions, withWorkflows: boolean): Promise<Initialised> {
  if (!existsSync(options.root)) mkdirSync(options.root, { recursive: true });
  const root = realRoot(options.root);
  const plans = [...(await planProject(root, options)), ...(withWorkflows ? [await planWorkflows(root)] : [])];
  const [written, kept]: [string[], string[]] = [[], []];
  const { candidates = [], diagnostics: faults = [], share } = plans[0] ?? {};
  const seen = candidates.length > 0 && { candidates };
  if (faults.some(isProblem)) {
    const next = nextAmong(candidates, faults);
    return { written, kept, ...seen, diagnostics: faults, next };
  }
  for (const [file, text] of plans.flatMap(({ files }) => Object.entries(files))) {
    (writeNew(root, file, text) ? written : kept).push(file);
  }
  // The lock must be of the project as later commands will read it: by its config, not by these flags.
  const lock = await startLock(root, { ...options, spec: undefined, conventions: undefined, attributes: undefined });
  if (isTaken(root, LOCK_FILE)) (lock.written ? written : kept).push(LOCK_FILE);

  const { config, requirements } = lock.project;
  const isExample = requirements.some(({ file }) => written.includes(file));
  const diagnostics = [...lock.diagnostics, ...plans.flatMap((plan) => plan.diagnostics)];
  const { conventions } = config;
  const isAllImported = requirements.length > 0 && requirements.every(({ standard }) => standard);
  const spec = specGlobs(config).slice(Number(isAllImported)).flat();
  return {
    written,
    kept,
    found: { requirements: requirements.length, share, spec, conventions, ...(isExample && { example: true }) },
    ...seen,
    diagnostics,
    next: diagnostics.some(isProblem) ? 'fix the errors above, then upheld init' : 'upheld build',
  };
}
