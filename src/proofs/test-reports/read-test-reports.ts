import { Malformed } from '../evidence/formats/malformed.ts';
import { settleSummaries } from '../evidence/formats/junit/failsafe.ts';
import { parseJunit } from '../evidence/formats/junit/report.ts';
import { LIMITS } from '../evidence/limits.ts';
import { WHOLE_SUITE, type TestCase } from '../evidence/test-case.ts';
import { readProjectContent, sha256 } from '../../platform/project-files.ts';
import { capped } from '../../model/capped.ts';
import { OUTCOMES, type BoundResult } from '../../model/check.ts';
import { splitClause } from '../../model/clause-number.ts';
import { groupBy } from '../../model/group-by.ts';
import type { TestReports } from '../../model/config.ts';
import { problem, Refusal, warning, type Diagnostic } from '../../model/diagnostic.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import type { Tests } from '../project.ts';
import { lockHiderOf } from '../secrets/hide.ts';
import { type Bindable, createBinder } from './binding.ts';
import { nameOf, resultOf, testFileOf } from './case-result.ts';
import { withoutOwnSecrets } from './shown-case.ts';
import { findReports, unusedPatterns } from './sources.ts';
import { unboundDiagnostics } from './unbound.ts';

function readReport(root: string, file: string, diagnostics: Diagnostic[]) {
  try {
    const bytes = readProjectContent(root, file, LIMITS.xmlBytes);
    const receipt = { kind: 'read' as const, path: file, sha256: sha256(bytes), size: bytes.length };
    const report = parseJunit(bytes, file);
    if (report.isOwn) return undefined;
    if (report.cases.length === 0 && !report.summary) {
      const hint = 'See whether the test run found any tests.';
      diagnostics.push(warning('empty-test-report', `${file} holds no test case.`, hint, { file }));
    }
    return { ...report, receipt };
  } catch (error) {
    // A report that cannot be read may hold a failure of any requirement, so it is more than a warning.
    if (error instanceof Malformed) {
      const hint = 'Run the tests again, or leave the file out of "tests" in upheld.yaml.';
      diagnostics.push(problem('bad-test-report', `${file} ${error.message}`, hint, { file, line: error.line }));
    } else if (error instanceof Refusal) diagnostics.push(...error.diagnostics);
    else throw error;
    return undefined;
  }
}

function worstOf(alike: BoundResult[]): BoundResult {
  const worst = alike.reduce((a, b) => (OUTCOMES.indexOf(b.outcome) > OUTCOMES.indexOf(a.outcome) ? b : a));
  return alike.length === 1 ? worst : { ...worst, cases: alike.length };
}

interface Options {
  rules?: SecretRules;
  secrets?: Secret[];
  target?: string | undefined;
  /** Lists of entries whose reports are left to another reading. */
  except?: (string | TestReports)[][];
  /** With a base: whether the change deleted a file. */
  isDeleted?: ((file: string) => boolean) | undefined;
}

/** A result for each requirement that a JUnit case names. Of the cases that share a name, the worst counts. */
export async function readTestReports(
  root: string,
  entries: (string | TestReports)[],
  requirements: Bindable[],
  { rules = { redact: [], reveal: [] }, secrets = [], target, except = [], isDeleted }: Options = {},
): Promise<Tests & { results: BoundResult[]; diagnostics: Diagnostic[] }> {
  const diagnostics: Diagnostic[] = [];
  const binder = createBinder(requirements);
  const redact = lockHiderOf(secrets, rules);
  const results: BoundResult[] = [];
  const counts = { read: 0, bound: 0 };
  const unbound: Tests['unbound'] = [];
  const found = findReports(root, entries, diagnostics);
  for (const others of except) for (const file of findReports(root, others, []).keys()) found.delete(file);
  const reports = [...found.keys()].flatMap((file) => readReport(root, file, diagnostics) ?? []);
  settleSummaries(reports);
  const idsOf = (testCase: TestCase) => binder.requirementsOf(testCase, found.get(testCase.file) ?? []);
  for (const { file, cases, reach, receipt, shortfall } of reports) {
    const fails = (found.get(file) ?? []).some(({ unboundFailures }) => unboundFailures !== 'warn');
    for (const testCase of cases) {
      const ids = new Set([testCase, ...(reach.get(testCase) ?? [])].flatMap(idsOf));
      if (testCase.name !== WHOLE_SUITE) counts.read++;
      if (testCase.name !== WHOLE_SUITE && ids.size > 0) counts.bound++;
      if (ids.size === 0 && testCase.outcome === 'failed') {
        unbound.push({ name: capped(redact(nameOf(testCase)), 500), file, line: testCase.line, fails });
      }
      for (const [id, names] of groupBy([...ids].map(splitClause), (one) => one.id)) {
        const covers = names.flatMap(({ clause }) => clause ?? []);
        const { shown, hidden } = withoutOwnSecrets(testCase, rules, redact);
        const testFile = testFileOf(testCase, root);
        const outlived = testFile && isDeleted?.(testFile) && `a report made since ${testFile} was deleted`;
        const result = { ...resultOf(shown, receipt, outlived || shortfall), ...(hidden.length > 0 && { hidden }) };
        if (testFile && redact(testFile) === testFile) result.testFile = testFile;
        if (covers.length > 0) result.covers = covers;
        results.push({ ...result, requirements: [id], ...(target !== undefined && { target }) });
      }
    }
  }
  const all = [
    ...diagnostics,
    ...binder.diagnostics(),
    ...unusedPatterns([...found.values()].flat()),
    ...unboundDiagnostics(unbound),
  ];
  return {
    results: [...groupBy(results, ({ requirements, name }) => `${requirements} ${name}`).values()].map(worstOf),
    counts,
    unbound,
    reports: reports.map(({ file, receipt }) => ({ file, sha256: receipt.sha256 })),
    diagnostics: all.map((one) => ({ ...one, message: redact(one.message) })),
  };
}
