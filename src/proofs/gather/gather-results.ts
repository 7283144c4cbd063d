import { isSound } from '../../model/diagnostic.ts';
import { secretRulesOf, givenSecrets } from '../secrets/rules.ts';
import { collectResults, secretsOf } from '../runner/collect-results.ts';
import { fileSpanFinder, withImportedSecrets } from '../runner/file-secrets.ts';
import { checkFilesOf, ignoredCheckFiles } from '../runner/find-checks.ts';
import { loadProblems } from '../runner/load-problems.ts';
import { describeProofFiles } from '../runner/proof-files.ts';
import { runFiles, type RunRequest } from '../runner/run-checks.ts';
import { isReportTarget } from '../../verdict/case/case.ts';
import { idsToCheck } from '../../verdict/status/selection.ts';
import { checkProblems } from '../../verdict/references.ts';
import { gatherTests } from './gather-tests.ts';
import type { RunOptions } from '../../inputs/options.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import type { Project, Results } from '../project.ts';
import { importedEvidence } from './sources.ts';
import { openProjectSandbox, workerSettings } from '../runner/project-sandbox.ts';

/** How a host that runs again and again keeps its sandbox and some results. */
export interface RunMemory {
  sandbox(open: () => ReturnType<typeof openProjectSandbox>): ReturnType<typeof openProjectSandbox>;
  runFiles: typeof runFiles;
}

/** Loads check files, each with its targets, in the project's sandbox, and runs the checks that are chosen. */
export async function runInSandbox(
  project: Snapshot,
  { unsandboxed, workers, scope, onProgress }: Partial<RunOptions>,
  files: Map<string, string[]>,
  choose: RunRequest['choose'],
  memory?: RunMemory,
) {
  const open = () => openProjectSandbox(project, unsandboxed);
  const { sandbox, diagnostics } = await (memory ? memory.sandbox(open) : open());
  try {
    const fileRuns = await (memory?.runFiles ?? runFiles)({
      root: project.root,
      sandbox,
      settings: workerSettings(project),
      files: [...files.keys()],
      targetsOf: (file) => files.get(file),
      choose,
      workers,
      signal: scope?.signal,
      onProgress,
    });
    return { fileRuns, sandbox: sandbox.info, diagnostics };
  } finally {
    if (!memory) await sandbox.close();
  }
}

function wantedChecks(project: Project, { filters = [] }: RunOptions): RunRequest['choose'] {
  const wanted = idsToCheck(filters, project);
  // With a faulty spec nothing is judged, but loading the checks still finds their faults in the same run.
  const sound = isSound(project.diagnostics);
  return ({ requirements, target }) =>
    sound && requirements.some((id) => wanted.has(id) && project.applies(id, target));
}

/** A check or a test may name a requirement that this project does not select. */
function withoutUnselected(results: Results['results'], { unselected }: Project): Results['results'] {
  if (!unselected) return results;
  const leftOut = new Set(unselected.map(({ id }) => id));
  return results.flatMap((result) => {
    const requirements = result.requirements.filter((id) => !leftOut.has(id));
    return requirements.length > 0 ? { ...result, requirements } : [];
  });
}

/** Runs the check files, or this shard's or target's share of them, and reads the test reports. */
export async function gatherResults(project: Project, options: RunOptions, memory?: RunMemory): Promise<Results> {
  const { root, config, requirements } = project;
  const { shard, target } = options;
  if (isReportTarget(project, target)) return { results: [], checkFiles: [], proofFiles: [], diagnostics: [] };
  const all = checkFilesOf(root, config, target);
  const files = shard ? new Map([...all].filter((_, index) => index % shard.of === shard.index - 1)) : all;
  const hasWork = files.size > 0 && requirements.length > 0;
  const run = hasWork ? await runInSandbox(project, options, files, wantedChecks(project, options), memory) : undefined;
  const rules = secretRulesOf(project);
  const fileRuns = run ? await withImportedSecrets(run.fileRuns, root, config.proofs, rules) : [];
  const secrets = [...secretsOf(fileRuns, rules), ...givenSecrets(project)];
  const ran = collectResults(fileRuns, secrets, rules);
  const cases = await gatherTests(project, target, secrets);
  const imported = ran.checkFiles.flatMap(({ imports = [] }) => imports);
  const proofFiles = await describeProofFiles(root, ran, config.proofs, fileSpanFinder(secrets, rules));
  // A share of the files cannot tell what the others import.
  const isWhole = !shard && target === undefined;
  return {
    results: withoutUnselected([...ran.results, ...cases.results], project),
    checkFiles: ran.checkFiles,
    proofFiles,
    evidenceFiles: [...importedEvidence(root, ran.checkFiles, proofFiles), ...(cases.tests?.reports ?? [])],
    secrets,
    tests: cases.tests,
    sandbox: run?.sandbox,
    diagnostics: [
      ...(run?.diagnostics ?? []),
      ...(await loadProblems(fileRuns, project, secrets)),
      ...(isWhole ? ignoredCheckFiles(root, config, [...all.keys()], imported) : []),
      ...cases.diagnostics,
      ...checkProblems([...ran.declared, ...cases.results], project),
    ],
  };
}
