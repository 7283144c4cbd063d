import { existsSync, mkdirSync } from 'node:fs';
import { LOCK_FILE } from '../model/baseline.ts';
import { type Diagnostic, isProblem, problem, Refusal } from '../model/diagnostic.ts';
import { evaluate, readProject, type RunOptions } from '../pipeline.ts';
import { acceptEvaluation } from '../pipeline/accept.ts';
import { isLockDeleted, planProject, planWorkflows } from '../pipeline/initialise.ts';
import { readSoundProject, realRoot } from '../pipeline/project.ts';
import { count } from '../reporters/layout.ts';
import { plain } from '../reporters/plain-text.ts';
import { checkStub, checkStubPath } from '../scaffold/check-stub.ts';
import { isTaken, writeNew } from '../scaffold/write-new.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson } from './output.ts';
import { withProgress } from './progress.ts';
import { requirementNamed } from './requirement-named.ts';

interface InitFlags extends Omit<Flags, 'ci'> {
  ci?: 'github';
  check?: string;
}

interface Initialised {
  written: string[];
  kept: string[];
  found?: { requirements: number; spec: string[]; conventions: string[] };
  diagnostics: Diagnostic[];
  next: string;
}

async function startCheck(given: string, options: RunOptions): Promise<Initialised> {
  const { root, config, requirements } = await readSoundProject(options);
  const requirement = requirementNamed(given, requirements);
  const file = checkStubPath(requirement.id, config.checks);
  if (!file) {
    const message = `No name for a new check file fits \`checks\` (${config.checks.join(', ')}).`;
    throw new Refusal(problem('cannot-scaffold', message, 'Add checks/**/*.check.ts to `checks` in upheld.yaml.'));
  }
  if (!writeNew(root, file, checkStub(requirement))) {
    throw new Refusal(problem('cannot-scaffold', `${file} is there already.`, 'Add the check to that file.', { file }));
  }
  return { written: [file], kept: [], diagnostics: [], next: `fill it in, then upheld check ${requirement.id}` };
}

/** Only a first lock is written here, and with no reason, so no step down can be accepted by it. */
async function startLock(root: string, options: RunOptions) {
  if (isTaken(root, LOCK_FILE) || (await isLockDeleted(root))) {
    const project = await readProject(options);
    const hint = `Run \`git checkout HEAD -- ${LOCK_FILE}\`; a new one would hide what has regressed since.`;
    const deleted = isTaken(root, LOCK_FILE)
      ? []
      : [problem('lock-deleted', `${LOCK_FILE} is committed, and missing here.`, hint)];
    return { project, written: false, diagnostics: [...project.diagnostics, ...deleted] };
  }
  const evaluation = await withProgress('checks', (onProgress) => evaluate({ ...options, onProgress }));
  const { written, report } = await acceptEvaluation(evaluation);
  return { project: evaluation.project, written, diagnostics: report.diagnostics };
}

async function startProject(options: RunOptions, withWorkflows: boolean): Promise<Initialised> {
  if (!existsSync(options.root)) mkdirSync(options.root, { recursive: true });
  const root = realRoot(options.root);
  const plans = [await planProject(options), ...(withWorkflows ? [await planWorkflows(root)] : [])];
  const written: string[] = [];
  const kept: string[] = [];
  for (const [file, text] of plans.flatMap(({ files }) => Object.entries(files))) {
    (writeNew(root, file, text) ? written : kept).push(file);
  }
  // The lock must be of the project as later commands will read it: by its config, not by these flags.
  const lock = await startLock(root, { ...options, spec: undefined, conventions: undefined });
  if (isTaken(root, LOCK_FILE)) (lock.written ? written : kept).push(LOCK_FILE);

  const { config, requirements } = lock.project;
  const diagnostics = [...lock.diagnostics, ...plans.flatMap((plan) => plan.diagnostics)];
  return {
    written,
    kept,
    found: { requirements: requirements.length, spec: config.spec, conventions: config.conventions },
    diagnostics,
    next: diagnostics.some(isProblem) ? 'mend the errors above, then upheld init' : 'upheld build',
  };
}

function summary({ written, kept, found, next }: Initialised): string[] {
  const convention = found?.conventions.length ? `, by the convention ${found.conventions.join(', ')}` : '';
  return [
    ...written.map((file) => `Wrote ${file}`),
    ...kept.map((file) => `Kept ${file} as it was`),
    ...(found ? [`Found ${count(found.requirements, 'requirement')} in ${found.spec.join(', ')}${convention}.`] : []),
    `Next: ${next}`,
  ];
}

export async function run({ ci, check, ...flags }: InitFlags): Promise<number> {
  const options = runOptions(flags);
  const result = await (check === undefined ? startProject(options, ci === 'github') : startCheck(check, options));
  if (flags.json) printJson({ version: 1, ...result });
  else {
    printDiagnostics(result.diagnostics);
    print(process.stdout, plain(summary(result).join('\n')));
  }
  return result.diagnostics.some(isProblem) ? 2 : 0;
}
