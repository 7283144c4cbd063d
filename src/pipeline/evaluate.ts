import type { RunOptions } from '../inputs/options.ts';
import { type Diagnostic, diagnosticsOf, isSound } from '../model/diagnostic.ts';
import { invalidReport } from '../model/invalid-report.ts';
import type { Report } from '../model/report.ts';
import { proofPackages } from '../proofs/gather/proof-packages.ts';
import type { Project, Results } from '../proofs/project.ts';
import { replayBase } from '../proofs/replay/replay.ts';
import { withShownParams } from '../proofs/secrets/in-params.ts';
import { secretRulesOf } from '../proofs/secrets/rules.ts';
import type { Case } from '../verdict/case/case.ts';
import { judge, judgeShard } from '../verdict/judge.ts';
import { projectOf } from './project.ts';
import type { Snapshots } from './read.ts';
import { renamesSinceLock } from './renamed-failures.ts';
import { caseOf, reportOf } from './report.ts';

export interface Inputs extends Snapshots {
  /** Runs the checks, or takes their results from saved reports or a pack. */
  results: (project: Project, options: RunOptions) => Promise<Results>;
}

export interface Evaluation extends Pick<Results, 'secrets'> {
  project: Project;
  report: Report;
  /** What was judged; absent when the report is invalid. */
  judged?: Case;
}

/** A project with no target that is a report loads none of that code. */
async function withOtherProjects(results: Results, project: Project, { target }: RunOptions): Promise<Results> {
  if (Object.values(project.config.targets).every(({ report }) => report === undefined)) return results;
  const { withProjectReports } = await import('../proofs/project-reports/read-project-reports.ts');
  return withProjectReports(results, project, target);
}

/** The order of the stages. Bad input at any of them gives an invalid report. */
export async function evaluate({ now, base, results }: Inputs, options: RunOptions): Promise<Evaluation> {
  const project = await projectOf({ now, base }, options);
  const invalid = (faults: Diagnostic[]) => ({
    project,
    report: invalidReport(project.run, [...project.diagnostics, ...faults]),
  });
  // A faulty config may not say which sandbox it meant, so no check code is loaded under it.
  if (!project.configured) return invalid([]);
  try {
    const found = await withOtherProjects(await results(project, options), project, options);
    const gathered = { ...found, packages: proofPackages(project, found) };
    if (!isSound([...project.diagnostics, ...gathered.diagnostics])) return invalid(gathered.diagnostics);
    const replayed = await replayBase(project, options, gathered);
    const renamedFiles = await renamesSinceLock(project, gathered);
    const judged = { ...caseOf(project, gathered, replayed, options), renamedFiles };
    const verdict = options.shard ? judgeShard(judged) : judge(judged);
    const { secrets } = gathered;
    const report = withShownParams(
      reportOf(project, gathered, verdict, options),
      secrets ?? [],
      secretRulesOf(project),
    );
    return { project, report, judged, secrets };
  } catch (error) {
    return invalid(diagnosticsOf(error));
  }
}
