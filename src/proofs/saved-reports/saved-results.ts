import { type Diagnostic, isProblem, isSound, Refusal, warning } from '../../model/diagnostic.ts';
import type { Run } from '../../model/report.ts';
import { checkProblems } from '../../verdict/references.ts';
import type { Project, Results } from '../project.ts';
import { joinResults } from './join-results.ts';
import { wholeRunOf } from './merge.ts';
import { assertSameChecks, assertSameSpecs } from './same-project.ts';
import { readSavedReport, refuseReport, REMAKE, type Saved } from './saved-report.ts';
import { staleFiles } from './stale-files.ts';

/** What a program or a page read is in no receipt, so results of another commit may not hold at this one. */
function otherCommit({ file, report }: Saved, { run }: Project): Diagnostic[] {
  const made = report.run.commit;
  if (!made || !run.commit || made === run.commit) return [];
  const message = `${file} was made at ${made.slice(0, 12)}, and says nothing of the evidence at ${run.commit.slice(0, 12)}.`;
  return [warning('other-commit', message, REMAKE)];
}

/** A saved report is evidence, not a verdict: its results are judged again, under the present config and lock. */
async function resultsIn(all: Saved[], name: string, project: Project, run: Partial<Run> = {}): Promise<Results> {
  for (const saved of all) assertSameSpecs(saved, project);
  const reports = all.map(({ report }) => report);
  const joined = await joinResults(reports, project);
  assertSameChecks(name, joined.checkFiles, project);
  const notices = [...(await staleFiles(all, project)), ...checkProblems(joined.results, project)];
  if (notices.some(isProblem) || !isSound(joined.diagnostics)) {
    throw new Refusal(...notices, ...joined.diagnostics.filter(isProblem));
  }
  // The report files themselves may make this checkout dirty; what counts is the state that the checks ran in.
  const dirty = reports.some((report) => report.run.dirty);
  return {
    ...joined,
    saved: { run: { ...run, dirty }, verdicts: reports.filter((report) => !report.run.shard) },
    diagnostics: [...joined.diagnostics, ...notices, ...all.flatMap((saved) => otherCommit(saved, project))],
  };
}

/** A report can be compared only with a sound project, whose faults are told already. */
function requireSound({ diagnostics }: Project): void {
  if (!isSound(diagnostics)) throw new Refusal();
}

/** The shards or targets of one run, joined. */
export function resultsOfShards(files: string[], project: Project): Promise<Results> {
  requireSound(project);
  const parts = files.map((file) => ({ file, report: readSavedReport(file) }));
  return resultsIn(wholeRunOf(parts, project), 'This run', project);
}

/** A whole report of these very specs and checks. Its run still says when, and on what, the checks ran. */
export function resultsOfReport(file: string, project: Project): Promise<Results> {
  requireSound(project);
  const report = readSavedReport(file);
  const { partial, commit, startedAt } = report.run;
  if (partial || report.gate.verdict === 'not-judged') {
    throw refuseReport(file, 'is partial.', 'Join shards with `upheld merge`, or run `upheld check` with no filter.');
  }
  return resultsIn([{ file, report }], file, project, { commit, startedAt });
}
