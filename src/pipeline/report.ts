import type { BoundResult } from '../model/check.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { invalidReport } from '../model/invalid-report.ts';
import type { ChangedProofs } from '../model/proof.ts';
import type { Report } from '../model/report.ts';
import type { Case } from '../verdict/case.ts';
import { judge, judgeShard } from '../verdict/judge.ts';
import type { Results } from '../proofs/gather/gather-results.ts';
import type { RunOptions } from '../inputs/options.ts';
import { type Project, settingOf } from './project.ts';
import { sourcesOf } from '../proofs/saved-reports/sources.ts';

export interface Evaluation {
  project: Project;
  report: Report;
  /** What was judged; absent when the report is invalid. */
  judged?: Case;
  /** The values that the run redacted, which a pack must leave out. */
  secrets?: string[] | undefined;
}

export const invalidEvaluation = (project: Project, diagnostics: Diagnostic[]): Evaluation => ({
  project,
  report: invalidReport(project.run, [...project.diagnostics, ...diagnostics]),
});

/** Sign-offs are judged from their files, whatever a saved report says of them. */
const withSignOffs = (results: BoundResult[], { signOffs }: Project) => [
  ...results.filter(({ source }) => source !== 'sign-off'),
  ...(signOffs?.results ?? []),
];

export function judgeResults(
  project: Project,
  gathered: Results,
  options: RunOptions,
  proofs?: ChangedProofs,
): Evaluation {
  const { codeTags, config, signOffs, run } = project;
  const { checkFiles, proofFiles, evidenceFiles = [], sandbox, tests } = gathered;
  const sources = sourcesOf(config);
  const { filters = [], ci = false, frozen = false, shard, target } = options;
  const judged: Case = {
    ...settingOf(project),
    ...{ checkFiles, codeTags, proofs, filters, target, ci, frozen },
    results: withSignOffs(gathered.results, project),
    unboundFailures: gathered.diagnostics.filter(({ code }) => code === 'unbound-failure'),
    signOffSetbacks: signOffs?.signOffSetbacks,
    signOffChanges: signOffs?.signOffChanges,
    today: run.startedAt.slice(0, 10),
  };
  const { diagnostics, ...verdict } = shard ? judgeShard(judged) : judge(judged);
  const targets = Object.entries(config.targets)
    .filter(([name]) => (target ?? name) === name)
    .map(([name, { title = name, params }]) => [name, { title, ...(params && { params }) }]);
  const report: Report = {
    version: 1,
    run: {
      ...run,
      ...(sandbox && { sandbox }),
      ...(tests && { tests: tests.counts }),
      ...(sources.length > 0 && { sources }),
    },
    ...verdict,
    checkFiles,
    ...(proofFiles && { proofFiles }),
    ...(evidenceFiles.length > 0 && { evidenceFiles: evidenceFiles.toSorted((a, b) => (a.file < b.file ? -1 : 1)) }),
    ...(targets.length > 0 && { targets: Object.fromEntries(targets) }),
    ...(project.standards && { standards: project.standards }),
    diagnostics: [...project.diagnostics, ...gathered.diagnostics, ...diagnostics],
  };
  return { project, report, judged, secrets: gathered.secrets };
}

/** Against a base, each proof that differs is first run as the base has it. */
export async function judgeRun(project: Project, gathered: Results, options: RunOptions): Promise<Evaluation> {
  if (!project.base || options.shard) return judgeResults(project, gathered, options);
  const { compareProofs } = await import('../proofs/replay/replay.ts');
  return judgeResults(project, gathered, options, await compareProofs(project, options, gathered));
}
