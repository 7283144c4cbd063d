import type { Diagnostic } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import type { Case } from '../verdict/case.ts';
import { judge } from '../verdict/judge.ts';
import type { Results } from './gather-results.ts';
import type { RunOptions } from './options.ts';
import type { Project } from './project.ts';
import { invalidReport } from './reports.ts';

export interface Evaluation {
  project: Project;
  report: Report;
  /** What was judged; absent when the report is invalid. */
  judged?: Case;
}

export const invalidEvaluation = (project: Project, diagnostics: Diagnostic[]): Evaluation => ({
  project,
  report: invalidReport(project.run, [...project.diagnostics, ...diagnostics]),
});

export function judgeResults(project: Project, gathered: Results, options: RunOptions): Evaluation {
  const { requirements, codeTags, config, baseline, base } = project;
  const { results, checkFiles, sandbox } = gathered;
  const { filters = [], ci = false, frozen = false, shard } = options;
  const today = project.run.startedAt.slice(0, 10);
  const judged: Case = { requirements, results, checkFiles, codeTags, config, filters, today, ci, frozen };
  // A shard sees only some checks, so it is compared with nothing.
  if (!shard) Object.assign(judged, { baseline, base });
  const { diagnostics, ...verdict } = judge(judged);
  const report: Report = {
    version: 1,
    run: { ...project.run, ...(sandbox && { sandbox }) },
    ...verdict,
    ...(shard && { gate: { verdict: 'not-judged', exitCode: 0, findings: [] }, decisions: [] }),
    checkFiles,
    diagnostics: [...project.diagnostics, ...gathered.diagnostics, ...(shard ? [] : diagnostics)],
  };
  return { project, report, judged };
}
