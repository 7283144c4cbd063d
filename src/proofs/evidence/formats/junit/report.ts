import { LIMITS } from '../../limits.ts';
import { WHOLE_SUITE, type TestCase } from '../../test-case.ts';
import { Malformed, overLimit } from '../malformed.ts';
import { parseXml, type PlacedElement } from '../xml.bundle.ts';
import { type Summary, summaryOf } from './failsafe.ts';
import { shortfallOf } from './shortfall.ts';
import { type CaseEntry, type Reach, reachFiles, settleSiblings } from './siblings.ts';
import { explanation, failureOf, type CaseVerdict, verdictOf } from './verdict.ts';

type SuiteScope = Pick<TestCase, 'suite' | 'suites' | 'properties' | 'testFile'>;

export interface JunitReport {
  file: string;
  /** In order. A retried case appears as often as the report lists it. */
  cases: TestCase[];
  reach: Reach;
  /** Set if it lists fewer cases than it counts. It names what is missing. */
  shortfall?: string | undefined;
  /** Set for Maven's failsafe-summary.xml, which has no cases of its own. */
  summary?: Summary;
  /** Upheld wrote it. It repeats an earlier verdict, so none of its cases is evidence. */
  isOwn?: true;
}

function propertiesOf(element: PlacedElement, inherited: SuiteScope['properties']): SuiteScope['properties'] {
  const own = element.children
    .flatMap((child) => (child.name === 'properties' ? child.children : child))
    .filter(({ name }) => name === 'property');
  if (own.length === 0) return inherited;
  if (own.length + Object.values(inherited).flat().length > LIMITS.caseProperties) {
    throw overLimit(LIMITS.caseProperties, 'properties of one test');
  }
  const properties = new Map(Object.entries(inherited));
  for (const { attributes, text } of own) {
    const { name = '', value = text } = attributes;
    properties.set(name, [...(properties.get(name) ?? []), value]);
  }
  return Object.fromEntries(properties);
}

/** A failure of the suite that no case accounts for, such as a crash in its set-up. */
function suiteFailure(element: PlacedElement, holdsFailure: boolean): string | undefined {
  const failure = failureOf(element);
  if (failure) return explanation(failure);
  const { failures, errors } = element.attributes;
  if (holdsFailure || !(Number(failures) > 0 || Number(errors) > 0)) return undefined;
  return 'The totals of the suite count a failure that none of its cases shows.';
}

/** Node states its totals in closing comments. */
function totalsIn(comments: string[]): (name: string) => number | undefined {
  const totals = new Map<string, number>();
  for (const comment of comments) {
    const [, name, count] = /^([a-z]+) (\d+)$/.exec(comment) ?? [];
    if (name) totals.set(name, (totals.get(name) ?? 0) + Number(count));
  }
  return (name) => totals.get(name);
}

/** Node writes an empty `describe` just as it writes a test that passed. Only its totals show that there is one. */
function doubtPasses(cases: TestCase[], counted = Infinity): void {
  const passed = cases.filter(({ outcome }) => outcome === 'passed');
  if (passed.length <= counted) return;
  const message = 'the report shows an empty describe() as a pass, and not which it is: fill or skip that describe()';
  for (const testCase of passed) Object.assign(testCase, { outcome: 'skipped', message });
}

const isUpheldsOwn = ({ children }: PlacedElement): boolean =>
  children.some(
    (suite) =>
      suite.attributes.name === 'Upheld' && suite.children.some(({ attributes }) => attributes.name === 'The gate'),
  );

export function parseJunit(bytes: Uint8Array, file: string): JunitReport {
  const { root, comments } = parseXml(bytes, { without: ['system-out', 'system-err'], isReport: true });
  const cases: TestCase[] = [];
  const reach: Reach = new Map();
  if (root.name === 'failsafe-summary') return { file, cases, reach, summary: summaryOf(root) };
  if (!/^testsuites?$/.test(root.name)) {
    throw new Malformed('is not a JUnit report: its root is neither <testsuites> nor <testsuite>.', 1);
  }
  const entries: CaseEntry[] = [];
  const cleanSuites: ((message: string) => void)[] = [];
  let [failures, failedSuites] = [0, 0];

  function add(scope: SuiteScope, name: string, classname: string, line: number, verdict: CaseVerdict): TestCase {
    const testCase = { name, ...scope, classname, file, line, ...verdict };
    cases.push(testCase);
    if (verdict.outcome === 'failed') failures++;
    return testCase;
  }

  function walk(element: PlacedElement, outer: SuiteScope, siblings: CaseEntry[]): void {
    const { name = '', classname = '' } = element.attributes;
    const { line = 1 } = element;
    const isSuite = element.name === 'testsuite';
    const named = isSuite && name ? { suite: name, suites: [...outer.suites, name] } : outer;
    const properties = propertiesOf(element, outer.properties);
    const testFile = element.attributes.file ?? outer.testFile;
    const scope = { suite: named.suite, suites: named.suites, properties, ...(testFile && { testFile }) };
    const [first, failuresBefore] = [cases.length, failures];
    if (element.name === 'testcase') {
      const entry = { testCase: add(scope, name, classname, line, verdictOf(element)), element };
      siblings.push(entry);
      entries.push(entry);
    }
    const own = isSuite || element === root ? [] : siblings;
    for (const child of element.children) if (child.name !== 'properties') walk(child, scope, own);
    if (own === siblings) return;

    settleSiblings(element, own, reach);
    const end = cases.length;
    const fail = (message: string) =>
      reach.set(add(scope, WHOLE_SUITE, '', line, { outcome: 'failed', message }), cases.slice(first, end));
    const message = suiteFailure(element, failures > failuresBefore);
    if (message !== undefined) fail(message);
    if (isSuite && failures > failuresBefore) failedSuites++;
    else if (isSuite || cleanSuites.length === 0) cleanSuites.push(fail);
  }

  walk(root, { suite: '', suites: [], properties: {} }, []);
  reachFiles(entries, reach);
  const total = totalsIn(comments);
  doubtPasses(cases, total('pass'));
  // A parent test fails with its child and is counted; a describe() block is not.
  const explained = failures + Math.max(0, failedSuites - (total('suites') ?? 0));
  if ((total('fail') ?? 0) + (total('cancelled') ?? 0) > explained) {
    const message = 'The report counts a failure that no case shows, so a parent test may have thrown here.';
    for (const fail of cleanSuites) fail(message);
  }
  return { file, cases, reach, shortfall: shortfallOf(root, total, file), ...(isUpheldsOwn(root) && { isOwn: true }) };
}
