import { Malformed } from '../evidence/formats/malformed.ts';
import { decodeText } from '../evidence/formats/text.ts';
import { LIMITS } from '../evidence/limits.ts';
import { secretsAsWritten } from '../evidence/secrets.ts';
import { WHOLE_SUITE, type TestCase } from '../evidence/test-case.ts';
import { findFiles, readProjectFile, sha256 } from '../files/project-files.ts';
import { OUTCOMES, type BoundResult, type Receipt } from '../model/check.ts';
import { problem, Refusal, warning, type Diagnostic } from '../model/diagnostic.ts';
import { redactor } from '../model/redaction.ts';
import { binder } from './binding.ts';
import { capped, resultOf } from './case-result.ts';

/** Far more than a result keeps of it. */
const SEARCHED_MESSAGE = 2 ** 16;

function findReports(root: string, patterns: string[], diagnostics: Diagnostic[]): string[] {
  const exclusions = patterns.filter((pattern) => pattern.startsWith('!'));
  const files = patterns.flatMap((pattern) => {
    if (exclusions.includes(pattern)) return [];
    const found = findFiles(root, [pattern, ...exclusions]);
    if (found.length === 0) {
      const hint = 'Run the tests first, or correct the pattern under "tests" in upheld.yaml.';
      diagnostics.push(warning('no-test-reports', `No test report matches ${pattern}.`, hint));
    }
    return found;
  });
  return [...new Set(files)].sort();
}

async function readReport(root: string, file: string, diagnostics: Diagnostic[]) {
  const { parseJunit } = await import('../evidence/formats/junit.ts');
  try {
    const bytes = readProjectFile(root, file, LIMITS.textBytes);
    const receipt: Receipt = { kind: 'read', path: file, sha256: sha256(bytes), size: bytes.length };
    const cases = parseJunit(decodeText(bytes), file);
    if (cases.length === 0) {
      const hint = 'See whether the test run found any tests.';
      diagnostics.push(warning('empty-test-report', `${file} holds no test case.`, hint, { file }));
    }
    return { cases, receipt };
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

/** A suite's own failure counts against every requirement that a case in it names. */
function casesUnder(testCase: TestCase, cases: TestCase[]): TestCase[] {
  if (testCase.name !== WHOLE_SUITE) return [testCase];
  return cases.filter(({ suites }) => testCase.suites.every((suite, depth) => suites[depth] === suite));
}

/** Values after a key are hidden in their message alone, so that a failure cannot change another case's name. */
function redacted(testCase: TestCase, keys: string[], redact: (text: string) => string): TestCase {
  const { name, classname, suites } = testCase;
  const message = capped(testCase.message, SEARCHED_MESSAGE);
  return {
    ...testCase,
    name: redact(name),
    classname: redact(classname),
    suites: suites.map(redact),
    message: redactor(secretsAsWritten(message, keys))(redact(message)),
  };
}

/** A result for each requirement that a JUnit case names. Of the cases that share a name, the worst counts. */
export async function readTestReports(
  root: string,
  patterns: string[],
  knownIds: Set<string>,
  { keys, secrets }: { keys: string[]; secrets: string[] } = { keys: [], secrets: [] },
): Promise<{ results: BoundResult[]; diagnostics: Diagnostic[] }> {
  const diagnostics: Diagnostic[] = [];
  const requirementsOf = binder(knownIds, diagnostics);
  const redact = redactor(secrets);
  const results = new Map<string, BoundResult>();
  for (const file of findReports(root, patterns, diagnostics)) {
    const report = await readReport(root, file, diagnostics);
    if (!report) continue;
    for (const testCase of report.cases) {
      for (const id of new Set(casesUnder(testCase, report.cases).flatMap(requirementsOf))) {
        const result = { ...resultOf(redacted(testCase, keys, redact), report.receipt), requirements: [id] };
        const key = `${id} ${result.name}`;
        const earlier = results.get(key);
        if (!earlier || OUTCOMES.indexOf(result.outcome) > OUTCOMES.indexOf(earlier.outcome)) results.set(key, result);
      }
    }
  }
  return {
    results: [...results.values()],
    diagnostics: diagnostics.map((one) => ({ ...one, message: redact(one.message) })),
  };
}
