import { cameFrom } from '../../places/origin.ts';
import type { Reading } from '../../reading.ts';
import type { TestCase } from '../../test-case.ts';
import { settleSummaries } from './failsafe.ts';
import { type JunitReport, parseJunit } from './report.ts';

export async function junit(reading: Reading, patterns: string | string[]) {
  const { session, files, options } = reading;
  const mayBeEmpty = session.empty.isAllowed(options);
  const reports: JunitReport[] = [];
  for (const file of await files.each(patterns, options)) {
    const report = await reading.parseBytes(file, async (bytes) => parseJunit(bytes, files.store.label(file)));
    reading.keepSecretsIn(file, report.cases);
    for (const one of report.cases) cameFrom(one, { file: one.file, line: one.line });
    reports.push(report);
  }
  settleSummaries(reports);
  const all = reports.flatMap(({ file, cases: read, summary, isOwn }) => {
    if (isOwn && reports.some((other) => !other.isOwn)) return [];
    if (summary && read.length === 0 && reports.some((other) => !other.summary)) return [];
    const { cases = [] } = session.intercept(file, { cases: isOwn ? [] : read }) as { cases?: TestCase[] };
    if (cases.length === 0 && !mayBeEmpty) session.missing(`test cases in ${file}`);
    return cases;
  });
  const shortfalls = reports.flatMap(({ shortfall }) => shortfall ?? []);
  for (const shortfall of shortfalls) session.missing(shortfall);
  // Part of a run can show a failure, but no pass.
  const isEnough =
    shortfalls.length > 0 ? all.some(({ outcome }) => outcome === 'failed') : all.length > 0 || mayBeEmpty;
  return isEnough ? { cases: all } : session.stop();
}
