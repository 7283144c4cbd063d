import type { BoundResult } from '../../model/check.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Secret } from '../../model/secret.ts';
import { hasEntry } from '../../platform/project-files.ts';
import { createHider } from '../secrets/hide.ts';
import { secretRulesOf, givenSecrets } from '../secrets/rules.ts';
import { shownCase } from '../test-reports/shown-case.ts';
import { worstCases } from '../../verdict/test-cases.ts';
import type { Project, Tests } from '../project.ts';

/** Reads the shared test reports, and those of each target or of the one that is run. */
export async function gatherTests(
  project: Project,
  only: string | undefined,
  secrets: Secret[],
): Promise<{ results: BoundResult[]; diagnostics: Diagnostic[]; tests?: Tests }> {
  const { root, config, unselected = [] } = project;
  const requirements = [...project.requirements, ...unselected];
  const sources = [
    // A report of one target proves nothing of another, even where a shared pattern matches it too.
    { target: undefined, entries: config.tests, except: Object.values(config.targets).map(({ tests = [] }) => tests) },
    ...Object.entries(config.targets)
      .filter(([target]) => (only ?? target) === target)
      .map(([target, { tests = [] }]) => ({ target, entries: tests, except: [] })),
  ].filter(({ entries }) => entries.length > 0);
  if (sources.length === 0) return { results: [], diagnostics: [] };

  const { readTestReports } = await import('../test-reports/read-test-reports.ts');
  const isDeleted = (file: string) => !!project.base?.changedFiles.has(file) && !hasEntry(root, file);
  // What a case lacks is read without the secrets that checks met, since which checks ran must not change that.
  const own = { rules: secretRulesOf(project), secrets: givenSecrets(project), isDeleted };
  const read = await Promise.all(
    sources.map(({ entries, ...whose }) => readTestReports(root, entries, requirements, { ...own, ...whose })),
  );
  const hider = createHider(secrets, own.rules);
  const results = read.flatMap((one) => one.results).map((result) => shownCase(result, hider));
  const total = (key: keyof Tests['counts']) => read.reduce((sum, { counts }) => sum + counts[key], 0);
  return {
    results: results.some(({ hidden }) => hidden) ? worstCases(results) : results,
    diagnostics: read
      .flatMap((one) => one.diagnostics)
      .map((one) => ({ ...one, message: hider.hide(one.message), ...(one.test && { test: hider.hide(one.test) }) })),
    tests: {
      counts: { read: total('read'), bound: total('bound') },
      unbound: read.flatMap((one) => one.unbound).map((one) => ({ ...one, name: hider.hide(one.name) })),
      reports: [...new Map(read.flatMap((one) => one.reports).map((report) => [report.file, report])).values()],
    },
  };
}
