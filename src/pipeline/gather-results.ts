import { findFiles } from '../files/project-files.ts';
import type { BoundResult, CheckFile } from '../model/check.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { SandboxInfo } from '../model/sandbox.ts';
import type { FoundCheck } from '../runner/lane.ts';
import { collectResults, type FileRun, runFiles } from '../runner/run-checks.ts';
import { idsToCheck } from '../verdict/case.ts';
import { checkProblems } from '../verdict/references.ts';
import type { LiveMemory } from './live-memory.ts';
import type { RunOptions } from './options.ts';
import { isSound, type Project } from './project.ts';
import { openProjectSandbox, workerSettings } from './sandbox.ts';

export interface Results {
  results: BoundResult[];
  checkFiles: CheckFile[];
  sandbox?: SandboxInfo | undefined;
  diagnostics: Diagnostic[];
}

async function readTests({ root, config, requirements }: Project, fileRuns: FileRun[]) {
  if (config.tests.length === 0) return { results: [], diagnostics: [] };
  const { readTestReports } = await import('../test-reports/read-test-reports.ts');
  const secrets = [
    ...fileRuns.flatMap(({ runs }) => [...runs.values()].flatMap((run) => run.secrets)),
    ...config.sandbox.env.flatMap((name) => process.env[name] ?? []),
  ];
  const ids = new Set(requirements.map(({ id }) => id));
  return readTestReports(root, config.tests, ids, { keys: config.redact, secrets });
}

async function runInSandbox(project: Project, options: RunOptions, files: string[], memory?: LiveMemory) {
  const wanted = idsToCheck(project.requirements, options.filters ?? []);
  // With a faulty spec nothing is judged, but loading the checks still finds their faults in the same run.
  const sound = isSound(project.diagnostics);
  const isWanted = (check: FoundCheck) => sound && check.requirements.some((id) => wanted.has(id));
  const open = () => openProjectSandbox(project, options.unsandboxed);
  const { sandbox, diagnostics } = await (memory ? memory.sandbox(open) : open());
  const request = { root: project.root, sandbox, settings: workerSettings(project), onProgress: options.onProgress };
  try {
    const fileRuns = await (memory
      ? memory.runFiles({ ...request, files }, isWanted)
      : runFiles({ ...request, files, choose: isWanted }));
    return { fileRuns, sandbox: sandbox.info, diagnostics };
  } finally {
    if (!memory) await sandbox.close();
  }
}

/** Runs the check files, or this shard's share of them, and reads the test reports. */
export async function gatherResults(project: Project, options: RunOptions, memory?: LiveMemory): Promise<Results> {
  const { shard } = options;
  const all = findFiles(project.root, project.config.checks);
  const files = shard ? all.filter((_, index) => index % shard.of === shard.index - 1) : all;
  const { fileRuns, sandbox, diagnostics } =
    files.length > 0 && project.requirements.length > 0
      ? await runInSandbox(project, options, files, memory)
      : { fileRuns: [] as FileRun[], sandbox: undefined, diagnostics: [] };
  const tests = await readTests(project, fileRuns);
  const ran = collectResults(fileRuns);
  return {
    results: [...ran.results, ...tests.results],
    checkFiles: ran.checkFiles,
    sandbox,
    diagnostics: [
      ...diagnostics,
      ...ran.diagnostics,
      ...tests.diagnostics,
      ...checkProblems([...ran.declared, ...tests.results], project.requirements),
    ],
  };
}
