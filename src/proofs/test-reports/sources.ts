import { findFiles } from '../../platform/project-files.ts';
import { CONFIG_FILE, type TestReports } from '../../model/config.ts';
import { problem, warning, type Diagnostic } from '../../model/diagnostic.ts';
import type { ReportSource } from './binding.ts';

const isExclusion = (entry: unknown): entry is string => typeof entry === 'string' && entry.startsWith('!');

function sourceOf(entry: TestReports, diagnostics: Diagnostic[]): ReportSource {
  if (entry.ids === undefined) return { ...entry };
  // With an empty alternative it matches anything, and the match has a place for each group.
  if (new RegExp(`${entry.ids}|`).exec('')?.length !== 1) return { ...entry, pattern: new RegExp(entry.ids, 'g') };
  const place = { file: CONFIG_FILE, line: entry.line };
  const hint = 'Put parentheses around the part that is the ID.';
  diagnostics.push(problem('config', `The pattern ${entry.ids} under "tests" has no group.`, hint, place));
  return { ...entry };
}

/** Each report's path, sorted, with the entries of `tests` that name it. */
export function findReports(root: string, entries: (string | TestReports)[], diagnostics: Diagnostic[]) {
  const reports = new Map<string, ReportSource[]>();
  for (const entry of entries) {
    const source = sourceOf(typeof entry === 'string' ? { files: [entry] } : entry, diagnostics);
    const exclusions = [...entries, ...source.files].filter(isExclusion);
    for (const pattern of source.files.filter((one) => !one.startsWith('!'))) {
      const found = findFiles(root, [pattern, ...exclusions]);
      for (const file of found) reports.set(file, [...new Set(reports.get(file)).add(source)]);
      if (found.length > 0) continue;
      const hint = 'Run the tests first, or correct the pattern under "tests" in upheld.yaml.';
      diagnostics.push(warning('no-test-reports', `No test report matches ${pattern}.`, hint));
    }
  }
  return new Map([...reports].sort(([a], [b]) => (a < b ? -1 : 1)));
}

export const unusedPatterns = (sources: ReportSource[]): Diagnostic[] =>
  [...new Set(sources)]
    .filter(({ pattern, matched }) => pattern && !matched)
    .map(({ ids, line }) =>
      warning(
        'no-test-ids',
        `The pattern ${ids} finds no ID in the name, class or suites of any test.`,
        'Compare "ids" with the names in the report.',
        { file: CONFIG_FILE, line },
      ),
    );
