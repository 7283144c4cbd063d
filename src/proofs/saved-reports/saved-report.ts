import { readFileSync } from 'node:fs';
import { type Diagnostic, messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import { reportFault } from '../../outputs/reporters/report-schema.ts';
import { contradictionIn } from '../../verdict/consistency.ts';

export const REMAKE = 'Make it again with `upheld check --reporter json=FILE` at this commit.';

export interface Saved {
  file: string;
  report: Report;
}

export const reportProblem = (file: string, fault: string, hint = REMAKE): Diagnostic =>
  problem('unusable-report', `${file} ${fault}`, hint);

export const refuseReport = (...args: Parameters<typeof reportProblem>): Refusal => new Refusal(reportProblem(...args));

export function readSavedReport(file: string): Report {
  let report: Report;
  try {
    report = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    throw refuseReport(file, `cannot be read as JSON: ${messageOf(error)}`);
  }
  const fault = reportFault(report);
  if (fault) throw refuseReport(file, `is not a report: ${fault}.`);
  if (!report.gate) throw refuseReport(file, 'is a list, and holds no results.');
  if (report.gate.verdict === 'invalid') throw refuseReport(file, 'comes from a run that had errors.');
  // A filtered report may lack the children that its statuses follow from.
  const contradiction = report.run.filters ? undefined : contradictionIn(report);
  if (contradiction) throw refuseReport(file, `contradicts itself: ${contradiction}.`);
  return report;
}
