import { XmlComment, XmlElement } from '@rgrove/parse-xml';
import { LIMITS } from '../limits.ts';
import { WHOLE_SUITE, type TestCase } from '../test-case.ts';
import { lineCounter, Malformed, overLimit } from './malformed.ts';
import { tooDeep } from './plain-data.ts';
import { parseXmlDocument } from './xml.ts';

type Verdict = Pick<TestCase, 'outcome' | 'message'>;
type Scope = Omit<TestCase, keyof Verdict>;

const FAILURE = /^(failure|error|(flaky|rerun)(Failure|Error))$/;
const PASSING_STATUS = /^(|run|ok|pass|passed|success|successful|succeeded|completed)$/i;
const FAILING_STATUS = /^(fail|error|broken|crash|abort|time)/i;

/** XML forbids control characters, yet runners such as Node's copy a test's coloured output into the report. */
// eslint-disable-next-line no-control-regex
const CONTROLS = /(?:\x1b|&#27;|&#x1b;)(?:\[[\d;]*m)?|[\x01-\x08\x0b\x0c\x0e-\x1f]/gi;

const elementsOf = ({ children }: XmlElement) => children.filter((child) => child instanceof XmlElement);

const explanation = ({ attributes, text }: XmlElement) => attributes.message?.trim() || text.trim();

function verdictOf(element: XmlElement): Verdict {
  const children = elementsOf(element);
  const skipped = children.find(({ name }) => name === 'skipped');
  const failure = children.find(({ name }) => FAILURE.test(name));
  // Node marks a test that is known not to work yet as todo, and writes its failure as well.
  if (failure && skipped?.attributes.type !== 'todo') {
    const retried = failure.name.startsWith('flaky') ? 'Passed only on a retry. ' : '';
    return { outcome: 'failed', message: retried + explanation(failure) };
  }
  if (skipped) return { outcome: 'skipped', message: explanation(skipped) };
  const { status = '', result = '', failure: reason } = element.attributes;
  if (reason) return { outcome: 'failed', message: reason };
  const unusual = [status, result].filter((word) => !PASSING_STATUS.test(word));
  if (unusual.length === 0) return { outcome: 'passed', message: '' };
  const outcome = unusual.some((word) => FAILING_STATUS.test(word)) ? 'failed' : 'skipped';
  return { outcome, message: unusual.join(', ') };
}

function propertiesOf(element: XmlElement, inherited: Scope['properties']): Scope['properties'] {
  const own = elementsOf(element)
    .flatMap((child) => (child.name === 'properties' ? elementsOf(child) : child))
    .filter(({ name }) => name === 'property');
  if (own.length === 0) return inherited;
  if (own.length + Object.values(inherited).flat().length > LIMITS.caseProperties) {
    throw overLimit(LIMITS.caseProperties, 'properties of one test');
  }
  const properties = new Map(Object.entries(inherited));
  for (const { attributes, text } of own) {
    const { name = '', value = text.trim() } = attributes;
    properties.set(name, [...(properties.get(name) ?? []), value]);
  }
  return Object.fromEntries(properties);
}

/** A failure of the suite that no case accounts for, such as a crash in its set-up. */
function suiteFailure(element: XmlElement, holdsFailure: boolean): string | undefined {
  const failure = elementsOf(element).find(({ name }) => FAILURE.test(name));
  if (failure) return explanation(failure);
  const { failures, errors } = element.attributes;
  if (holdsFailure || !(Number(failures) > 0 || Number(errors) > 0)) return undefined;
  return 'The totals of the suite count a failure that none of its cases shows.';
}

/** Node's closing comments are the only trace of a parent test that threw after its children passed. */
function hidesFailure(root: XmlElement, shown: number, failedSuites: number): boolean {
  const comments = root.children.filter((child) => child instanceof XmlComment).map(({ content }) => content.trim());
  const total = (name: string) => Number(comments.find((text) => text.startsWith(`${name} `))?.split(' ')[1] ?? 0);
  // A parent test fails with its child and is counted; a describe() block is not.
  return total('fail') + total('cancelled') > shown + Math.max(0, failedSuites - total('suites'));
}

/** Every case of a JUnit report, in order. A retried case appears as often as the report lists it. */
export function parseJunit(source: string, file: string): TestCase[] {
  // XML asks for plain line ends, and the parser would take quadratic time over them.
  const text = source.replace(/\r\n?/g, '\n').replace(CONTROLS, '');
  const { root } = parseXmlDocument(text);
  if (!root || !/^testsuites?$/.test(root.name)) {
    throw new Malformed('is not a JUnit report: its root is neither <testsuites> nor <testsuite>.', 1);
  }
  const lineOf = lineCounter(text);
  const cases: TestCase[] = [];
  const cleanSuites: Scope[] = [];
  let [failures, failedSuites] = [0, 0];

  function add(scope: Scope, verdict: Verdict): void {
    cases.push({ ...scope, ...verdict });
    if (verdict.outcome === 'failed') failures++;
  }

  function walk(element: XmlElement, outer: Scope, depth: number): void {
    if (depth > LIMITS.depth) throw tooDeep(lineOf(element.start));
    const { name = '', classname = '' } = element.attributes;
    const isSuite = element.name === 'testsuite';
    const scope: Scope = {
      ...outer,
      ...(isSuite && name && { suite: name, suites: [...outer.suites, name] }),
      properties: propertiesOf(element, outer.properties),
      line: lineOf(element.start),
    };
    const failuresBefore = failures;
    if (element.name === 'testcase') add({ ...scope, name, classname }, verdictOf(element));
    for (const child of elementsOf(element)) if (child.name !== 'properties') walk(child, scope, depth + 1);
    if (!isSuite && element !== root) return;
    const message = suiteFailure(element, failures > failuresBefore);
    if (message !== undefined) add(scope, { outcome: 'failed', message });
    if (isSuite && failures > failuresBefore) failedSuites++;
    else if (isSuite) cleanSuites.push(scope);
  }

  const top: Scope = { name: WHOLE_SUITE, suite: '', suites: [], classname: '', properties: {}, file, line: 1 };
  walk(root, top, 0);
  if (hidesFailure(root, failures, failedSuites)) {
    const message = 'The report counts a failure that no case shows, so a parent test may have thrown here.';
    for (const scope of cleanSuites.length > 0 ? cleanSuites : [top]) add(scope, { outcome: 'failed', message });
  }
  return cases;
}
