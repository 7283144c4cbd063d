import path from 'node:path';
import type { XmlElement } from '../../readers.ts';
import { WHOLE_SUITE, type TestCase } from '../../test-case.ts';
import type { JunitReport } from './report.ts';

export interface Summary {
  failures: number;
  /** Why the run broke off, if it did. */
  crash: string;
}

export function summaryOf({ attributes, children }: XmlElement): Summary {
  const text = (name: string) => children.find((child) => child.name === name)?.text ?? '';
  const failures = Number(text('errors')) + Number(text('failures'));
  const crash = attributes.timeout === 'true' ? 'It timed out.' : text('failureMessage');
  // 255 is its result for a failure, and 254 for a run with no tests.
  return { failures: failures || Number(attributes.result === '255'), crash };
}

/** Gives each summary a failed case if it tells of a failure that the reports in its folder lack. */
export function settleSummaries(reports: JunitReport[]): void {
  for (const { file, cases, reach, summary } of reports) {
    if (!summary) continue;
    const beside = reports
      .filter((other) => !other.summary && path.posix.dirname(other.file) === path.posix.dirname(file))
      .flatMap((other) => other.cases);
    const shown = beside.filter(({ outcome }) => outcome === 'failed').length;
    if (summary.failures <= shown && !summary.crash) continue;
    const message =
      `Failsafe counts ${summary.failures} failed, and its reports show ${shown}. ${summary.crash}`.trim();
    const place = { suite: 'failsafe-summary', suites: ['failsafe-summary'], classname: '', file, line: 1 };
    const testCase: TestCase = { name: WHOLE_SUITE, ...place, properties: {}, outcome: 'failed', message };
    cases.push(testCase);
    reach.set(testCase, beside);
  }
}
