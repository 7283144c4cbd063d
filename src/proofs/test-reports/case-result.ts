import path from 'node:path';
import { pathWithin } from '../../platform/paths.ts';
import type { TestCase } from '../evidence/test-case.ts';
import { capped } from '../../model/capped.ts';
import type { CheckResult, Receipt } from '../../model/check.ts';

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Holds neither the report's path nor a position, so that the check keeps its identity from run to run. */
export function nameOf({ suites, classname, name }: TestCase): string {
  // Reporters often repeat the suite as the class, and the class in the name.
  const parts = [...suites, classname, name].map(oneLine).filter(Boolean);
  return parts.filter((part, index) => part !== parts[index + 1]).join(' › ') || '(unnamed test)';
}

/** The project path of the file that holds a test. Vitest gives it as the class. */
export function testFileOf({ testFile, classname }: TestCase, root: string): string | undefined {
  const written = testFile ?? (/^\S+\.[cm]?[jt]sx?$/.test(classname) ? classname : undefined);
  return written && pathWithin(root, path.resolve(root, written.replaceAll('\\', '/')));
}

/** `shortfall` is what the case's report lacks. A case that is not listed may have failed, so no pass there counts. */
export function resultOf(testCase: TestCase, receipt: Receipt, shortfall?: string): CheckResult {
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
  const lacking = { passed: shortfall, failed: undefined, skipped: `a run of the skipped test (${reason})` }[outcome];
  return {
    name: nameOf(testCase),
    file,
    line,
    outcome: lacking ? 'missing' : outcome === 'passed' ? 'pass' : 'fail',
    assertions: lacking ? [] : [assertion],
    receipts: [receipt],
    missing: lacking ? [lacking] : [],
    source: 'junit',
  };
}
