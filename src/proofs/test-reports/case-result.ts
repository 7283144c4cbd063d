import type { TestCase } from '../evidence/test-case.ts';
import type { CheckResult, Receipt } from '../../model/check.ts';

const OUTCOME = { passed: 'pass', failed: 'fail', skipped: 'missing' } as const;

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

export const capped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** Holds neither the report's path nor a position, so that the check keeps its identity from run to run. */
export function nameOf({ suites, classname, name }: TestCase): string {
  // Reporters often repeat the suite as the class, and the class in the name.
  const parts = [...suites, classname, name].map(oneLine).filter(Boolean);
  return parts.filter((part, index) => part !== parts[index + 1]).join(' › ') || '(unnamed test)';
}

export function resultOf(testCase: TestCase, receipt: Receipt): CheckResult {
  const { outcome, message, file, line } = testCase;
  const assertion = {
    label: oneLine(testCase.name),
    passed: outcome === 'passed',
    matcher: 'junit',
    expected: 'passed',
    actual: outcome,
    ...(message && { message: capped(message, 2000) }),
    file,
    line,
  };
  // Node writes "true" for a skip with no reason.
  const reason = capped(oneLine(message).replace(/^true$/, ''), 200) || 'no reason given';
  return {
    name: nameOf(testCase),
    file,
    line,
    outcome: OUTCOME[outcome],
    assertions: outcome === 'skipped' ? [] : [assertion],
    receipts: [receipt],
    missing: outcome === 'skipped' ? [`a run of the skipped test (${reason})`] : [],
    source: 'junit',
  };
}
