import type { BoundResult } from '../model/check.ts';
import { diagnosticsOf } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import { OUTCOME_RANK } from '../verdict/compare.ts';
import { checkProblems } from '../verdict/references.ts';
import { type Evaluation, invalidEvaluation, judgeResults } from './evaluation.ts';
import type { RunOptions } from './options.ts';
import { isSound, type Project } from './project.ts';
import { assertSameChecks, assertSameSpecs, readSavedReport, refuseReport, resultsOf } from './saved-report.ts';

const ALL_SHARDS = 'Give each shard of one run exactly once.';

/** In the order of their indexes. */
function readShards(files: string[], project: Project): Report[] {
  const shards = new Map<number, Report>();
  let total: number | undefined;
  for (const file of files) {
    const report = readSavedReport(file);
    const { shard, commit, sandbox, upheld } = report.run;
    if (!shard) throw refuseReport(file, 'is not a shard.', 'Make shards with `upheld check --shard 1/4`.');
    const name = `is shard ${shard.index}/${shard.of}`;
    if (shard.of !== (total ??= shard.of))
      throw refuseReport(file, `${name}, but the others are of ${total}.`, ALL_SHARDS);
    if (shards.has(shard.index)) throw refuseReport(file, `${name}, which is repeated.`, ALL_SHARDS);
    if (commit !== project.run.commit) {
      throw refuseReport(
        file,
        `is of the commit ${commit ?? '(none)'}, but this is ${project.run.commit ?? '(none)'}.`,
      );
    }
    if (upheld !== project.run.upheld) throw refuseReport(file, `was made by Upheld ${upheld}.`);
    const backend = [...shards.values()].find(({ run }) => run.sandbox)?.run.sandbox?.backend;
    if (backend && sandbox && sandbox.backend !== backend) {
      throw refuseReport(file, `ran in ${sandbox.backend}, the others in ${backend}.`, 'Name one with --sandbox.');
    }
    assertSameSpecs(file, report, project);
    shards.set(shard.index, report);
  }
  return Array.from({ length: total ?? 0 }, (_, offset) => {
    const report = shards.get(offset + 1);
    if (!report) throw refuseReport(`Shard ${offset + 1}/${total}`, 'is missing.', ALL_SHARDS);
    return report;
  });
}

function joinResults(shards: Report[]): BoundResult[] {
  const all = shards.flatMap(resultsOf);
  // Every shard reads the test reports that it can see; the worst reading of a case stands.
  const cases = new Map<string, BoundResult>();
  for (const result of all.filter(({ source }) => source === 'junit')) {
    const key = JSON.stringify([result.requirements, result.name]);
    const other = cases.get(key);
    if (!other || OUTCOME_RANK[result.outcome] < OUTCOME_RANK[other.outcome]) cases.set(key, result);
  }
  return [...all.filter(({ source }) => source !== 'junit').sort(byFile), ...cases.values()];
}

const byFile = (a: { file: string }, b: { file: string }) => (a.file < b.file ? -1 : Number(a.file > b.file));

function judgeShards(project: Project, files: string[], options: RunOptions): Evaluation {
  const shards = readShards(files, project);
  const checkFiles = shards.flatMap((shard) => shard.checkFiles).sort(byFile);
  assertSameChecks('This run', checkFiles, project);
  const results = joinResults(shards);
  const clashes = checkProblems(results, project.requirements);
  if (clashes.length > 0) return invalidEvaluation(project, clashes);

  const known = new Set(project.diagnostics.map((diagnostic) => JSON.stringify(diagnostic)));
  const diagnostics = shards
    .flatMap((shard) => shard.diagnostics)
    .filter((diagnostic) => !known.has(JSON.stringify(diagnostic)) && known.add(JSON.stringify(diagnostic)));
  const sandboxes = shards.flatMap(({ run }) => run.sandbox ?? []);
  const sandbox = sandboxes.length > 0 ? Object.assign({}, ...sandboxes) : undefined;
  // The shard files themselves may make this checkout dirty; what counts is the state that the checks ran in.
  const run = { ...project.run, dirty: shards.some((shard) => shard.run.dirty) };
  return judgeResults({ ...project, run }, { results, checkFiles, sandbox, diagnostics }, options);
}

/** Joins the shards of one run, and gates once. Bad input gives an invalid report, to replace any earlier one. */
export function mergeShards(project: Project, files: string[], options: RunOptions): Evaluation {
  try {
    return isSound(project.diagnostics) ? judgeShards(project, files, options) : invalidEvaluation(project, []);
  } catch (error) {
    return invalidEvaluation(project, diagnosticsOf(error));
  }
}
