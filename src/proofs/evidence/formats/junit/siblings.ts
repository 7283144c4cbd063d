import { groupBy } from '../../../../model/group-by.ts';
import type { XmlElement } from '../../readers.ts';
import type { TestCase } from '../../test-case.ts';
import { skipOf } from './verdict.ts';

/** A case, and the element that it was read from. */
export interface CaseEntry {
  testCase: TestCase;
  element: XmlElement;
}

/** For a failure that is no test's own, such as a hook's: the cases that it counts against. */
export type Reach = Map<TestCase, TestCase[]>;

/** What Gradle and JUnit call the case of a failed hook or class. Surefire gives it no name. */
const JAVA_HOOK = /^(|classMethod|executionError|initializationError)$/;
const MOCHA_HOOK = /"(before|after) (all|each)" hook/;
const GO_TEST = /^(Test|Example|Fuzz)\w*(\/|$)/;
const SCRIPT = /\.[cm]?[jt]sx?$/;

const hasFailed = ({ testCase }: CaseEntry) => testCase.outcome === 'failed';
const casesOf = (entries: CaseEntry[]) => entries.map(({ testCase }) => testCase);

const showsRun = ({ element: { attributes } }: CaseEntry) =>
  /[1-9]/.test(`${attributes.time} ${attributes.assertions}`) || attributes.status === 'run';

/** jest-junit writes a todo, and a failed `afterAll`, as a case that its totals leave out. So does Go for `TestMain`. */
function settleUncounted({ attributes }: XmlElement, entries: CaseEntry[], reach: Reach): void {
  let surplus = entries.length - Number(attributes.tests || NaN);
  if (!(surplus > 0)) return;
  const failed = entries.filter(hasFailed);
  const stray = failed.findLast((entry) => !showsRun(entry));
  if (stray && failed.length > Number(attributes.failures ?? 0) + Number(attributes.errors ?? 0)) {
    reach.set(stray.testCase, casesOf(entries));
    surplus--;
  }
  for (const entry of surplus > 0 ? entries : []) {
    if (entry.testCase.outcome !== 'passed' || showsRun(entry)) continue;
    const message = 'it shows no sign of having run, and its suite holds more cases than it counts, as for a todo';
    Object.assign(entry.testCase, { outcome: 'skipped', message });
  }
}

/** A suite may tell of a skip that none of its cases shows. Those that it counts and does not list explain as many. */
function settleUnshownSkips(suite: XmlElement, entries: CaseEntry[]): void {
  const { tests, skipped, skips, disabled } = suite.attributes;
  const counted = Math.max(Number(skipped) || 0, Number(skips) || 0, Number(disabled) || 0);
  const unlisted = Math.max(0, Number(tests) - entries.length || 0);
  const passed = entries.filter(({ testCase }) => testCase.outcome === 'passed');
  if (!skipOf(suite) && counted <= unlisted + entries.length - passed.length) return;
  const message = 'it shows no sign of having run, and its suite tells of a skip that no case shows';
  for (const entry of passed) if (!showsRun(entry)) Object.assign(entry.testCase, { outcome: 'skipped', message });
}

/** Vitest writes a `describe` whose hook failed after its tests. Go writes a parent test, which also fails with a child. */
function reachChildren(entries: CaseEntry[], reach: Reach): void {
  const parents = new Map<string, { at: number; entry: CaseEntry; children: CaseEntry[] }>();
  entries.forEach((entry, at) => {
    if (hasFailed(entry))
      parents.set(`${entry.testCase.classname}\n${entry.testCase.name}`, { at, entry, children: [] });
  });
  if (parents.size === 0) return;
  entries.forEach((entry, at) => {
    const { classname, name } = entry.testCase;
    const isGo = GO_TEST.test(name);
    for (const { index, 0: separator } of name.matchAll(isGo ? / > |\//g : / > /g)) {
      const parent = parents.get(`${classname}\n${name.slice(0, index)}`);
      if (parent && (separator === '/' || parent.at > at)) parent.children.push(entry);
    }
  });
  for (const { entry, children } of parents.values()) {
    const isExplained = children.some(
      (child) => hasFailed(child) && child.testCase.name[entry.testCase.name.length] === '/',
    );
    if (children.length > 0 && !isExplained) reach.set(entry.testCase, casesOf(children));
  }
}

/** A case that is named for a hook, or for its whole class or file, stands for the others of that class. */
function reachClasses(entries: CaseEntry[], reach: Reach): void {
  const hooks = casesOf(entries.filter(hasFailed)).filter(
    ({ name, classname, suite }) =>
      JAVA_HOOK.test(name) || MOCHA_HOOK.test(name) || (name === classname && name === suite),
  );
  if (hooks.length === 0) return;
  const all = casesOf(entries);
  const classes = groupBy(all, ({ classname }) => classname);
  for (const hook of hooks) {
    // Mocha gives each case a class of its own.
    reach.set(hook, MOCHA_HOOK.test(hook.name) ? all : (classes.get(hook.classname) ?? []));
  }
}

/** Reads the cases of one suite beside each other and its totals. This only ever lowers an outcome. */
export function settleSiblings(suite: XmlElement, entries: CaseEntry[], reach: Reach): void {
  reachChildren(entries, reach);
  reachClasses(entries, reach);
  settleUncounted(suite, entries, reach);
  settleUnshownSkips(suite, entries);
}

/** Node writes a file's failed hook after its tests. Before version 24 no case says which file it is from. */
export function reachFiles(entries: CaseEntry[], reach: Reach): void {
  let start = 0;
  entries.forEach(({ testCase, element }, at) => {
    if (SCRIPT.test(testCase.name) && element.children.some(({ attributes }) => attributes.type === 'hookFailed')) {
      const { file } = element.attributes;
      reach.set(testCase, casesOf(entries.slice(start, at).filter((other) => other.element.attributes.file === file)));
      start = at + 1;
    }
  });
}
