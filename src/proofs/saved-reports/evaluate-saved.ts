import { type Diagnostic, diagnosticsOf, isProblem, Refusal, warning } from '../../model/diagnostic.ts';
import { checkProblems } from '../../verdict/references.ts';
import { withWorseOf } from '../../verdict/saved-verdict.ts';
import { type Evaluation, invalidEvaluation, judgeRun } from '../../pipeline/report.ts';
import type { RunOptions } from '../../inputs/options.ts';
import { isSound, type Project, readProject } from '../../pipeline/project.ts';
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
async function judgeSaved(all: Saved[], name: string, project: Project, options: RunOptions): Promise<Evaluation> {
  for (const saved of all) assertSameSpecs(saved, project);
  const gathered = await joinResults(
    all.map(({ report }) => report),
    project,
  );
  options.onRead?.();
  assertSameChecks(name, gathered.checkFiles, project);
  const notices = [...(await staleFiles(all, project)), ...checkProblems(gathered.results, project.requirements)];
  if (notices.some(isProblem) || !isSound(gathered.diagnostics))
    throw new Refusal(...notices, ...gathered.diagnostics.filter(isProblem));
  gathered.diagnostics.push(...notices, ...all.flatMap((saved) => otherCommit(saved, project)));

  const evaluation = await judgeRun(project, gathered, options);
  // The report files themselves may make this checkout dirty; what counts is the state that the checks ran in.
  evaluation.report.run.dirty = all.some(({ report }) => report.run.dirty);
  const judgedBefore = all.map(({ report }) => report).filter(({ run }) => !run.shard);
  return {
    ...evaluation,
    report: judgedBefore.reduce((fresh, saved) => withWorseOf(fresh, saved, !!options.ci), evaluation.report),
  };
}

/** Bad input gives an invalid report, to replace any earlier one. */
async function evaluateWith(
  options: RunOptions,
  judge: (project: Project) => Promise<Evaluation>,
): Promise<Evaluation> {
  const project = await readProject(options);
  try {
    return isSound(project.diagnostics) ? await judge(project) : invalidEvaluation(project, []);
  } catch (error) {
    return invalidEvaluation(project, diagnosticsOf(error));
  }
}

/** Joins the shards or targets of one run, and gates once. */
export const evaluateShards = (files: string[], options: RunOptions): Promise<Evaluation> =>
  evaluateWith(options, (project) => {
    const parts = files.map((file) => ({ file, report: readSavedReport(file) }));
    return judgeSaved(wholeRunOf(parts, project), 'This run', project, options);
  });

/** A whole report of these very specs and checks. Its run still says when, and on what, the checks ran. */
export const evaluateReport = (file: string, options: RunOptions): Promise<Evaluation> =>
  evaluateWith(options, async (project) => {
    const report = readSavedReport(file);
    const { partial, commit, startedAt } = report.run;
    if (partial || report.gate.verdict === 'not-judged') {
      throw refuseReport(file, 'is partial.', 'Join shards with `upheld merge`, or run `upheld check` with no filter.');
    }
    const evaluation = await judgeSaved([{ file, report }], file, project, options);
    Object.assign(evaluation.report.run, { commit, startedAt });
    return evaluation;
  });
