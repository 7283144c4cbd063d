import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { findFiles, sha256 } from '../files/project-files.ts';
import type { BoundResult, CheckFile } from '../model/check.ts';
import { messageOf, problem, Refusal, warning } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import schema from '../reporters/report.schema.json' with { type: 'json' };
import { readCheckSource } from '../runner/check-files.ts';
import { type Evaluation, judgeResults } from './evaluation.ts';
import type { RunOptions } from './options.ts';
import type { Project } from './project.ts';

const REMAKE = 'Make it again with `upheld check --reporter json=FILE` at this commit.';
const GATE_NOTICES = /^(baseline-behind|cannot-tell|decision-eased|waiver-.+|no-base-lock|faulty-base|project-moved)$/;
const validate = new Ajv({ strict: false, validateFormats: false }).compile<Report>(schema);

export const refuseReport = (file: string, fault: string, hint = REMAKE): Refusal =>
  new Refusal(problem('unusable-report', `${file} ${fault}`, hint));

export function readSavedReport(file: string): Report {
  let report: unknown;
  try {
    report = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    throw refuseReport(file, `cannot be read as JSON: ${messageOf(error)}`);
  }
  if (!validate(report)) {
    const [{ instancePath = '', message = '' } = {}] = validate.errors ?? [];
    throw refuseReport(file, `is not a report: ${instancePath || 'it'} ${message}.`);
  }
  if (!report.gate) throw refuseReport(file, 'is a list, and holds no results.');
  if (report.gate.verdict === 'invalid') throw refuseReport(file, 'is of a run that was invalid.');
  return report;
}

function firstDifference(saved: [string, string][], current: [string, string][]): string | undefined {
  const [before, now] = [new Map(saved), new Map(current)];
  return [...before.keys(), ...now.keys()].find((key) => before.get(key) !== now.get(key));
}

export function assertSameSpecs(file: string, report: Report, { requirements }: Project): void {
  const hashes = (list: Project['requirements'] | Report['requirements']) =>
    list.map(({ id, hash, gap, refines }): [string, string] => [id, JSON.stringify([hash, gap, refines])]);
  const id = firstDifference(hashes(report.requirements), hashes(requirements));
  if (id) throw refuseReport(file, `was made from other specs: ${id} differs.`);
}

export function assertSameChecks(file: string, checkFiles: CheckFile[], { root, config }: Project): void {
  const changed = firstDifference(
    checkFiles.map((saved) => [saved.file, saved.sha256]),
    findFiles(root, config.checks).map((found) => [found, sha256(readCheckSource(root, found))]),
  );
  if (changed) throw refuseReport(file, `was made from other checks: ${changed} differs.`);
}

export const resultsOf = ({ requirements }: Report): BoundResult[] =>
  requirements.flatMap(({ id, checks }) => checks.map((check) => ({ ...check, requirements: [id] })));

/** Gates the report's results afresh. Its run still says when, and on what, the checks ran. */
function judgeAgain(project: Project, saved: Report, options: RunOptions): Evaluation {
  const { checkFiles } = saved;
  const { sandbox, commit, dirty, startedAt } = saved.run;
  const redone = new Set(project.diagnostics.map(({ code }) => code));
  const diagnostics = saved.diagnostics.filter(({ code }) => !redone.has(code) && !GATE_NOTICES.test(code));
  const evaluation = judgeResults(project, { results: resultsOf(saved), checkFiles, sandbox, diagnostics }, options);
  Object.assign(evaluation.report.run, { commit, dirty, startedAt });
  return evaluation;
}

/** Evidence is not read again, so results of another commit may not hold at this one. */
function noteOtherCommit(file: string, report: Report, { run }: Project): void {
  const made = report.run.commit;
  if (!made || !run.commit || made === run.commit) return;
  const message = `${file} was made at ${made.slice(0, 12)}, and says nothing of the evidence at ${run.commit.slice(0, 12)}.`;
  report.diagnostics.push(warning('other-commit', message, REMAKE));
}

/** A whole report of these very specs and checks, to be rendered without running them again. */
export function savedEvaluation(project: Project, file: string, options: RunOptions): Evaluation {
  const report = readSavedReport(file);
  if (report.run.partial) {
    throw refuseReport(file, 'is partial.', 'Join shards with `upheld merge`, or run `upheld check` with no filter.');
  }
  assertSameSpecs(file, report, project);
  assertSameChecks(file, report.checkFiles, project);
  noteOtherCommit(file, report, project);
  // The saved verdict may have been reached without these flags.
  if (options.base !== undefined || options.frozen) return judgeAgain(project, report, options);
  if (options.ci && report.gate.verdict === 'cannot-tell') report.gate.exitCode = 3;
  // A requirement may move or be retitled without a change to its hash.
  const saved = new Map(report.requirements.map((requirement) => [requirement.id, requirement]));
  const requirements = project.requirements.flatMap(({ id, title, file, line, url, document }) => {
    const judged = saved.get(id);
    return judged ? [{ ...judged, title, file, line, url, document }] : [];
  });
  return { project, report: { ...report, requirements } };
}
