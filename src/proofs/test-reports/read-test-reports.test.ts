import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearest } from '../../model/nearest.ts';
import { project } from '../../tooling/testing/project.ts';
import { readTestReports } from './read-test-reports.ts';
import { slipFinder } from './slips.ts';

const ids = ['auth.login', 'auth.logout', 'a1'].map((id) => ({ id, was: [`old.${id}`] }));
const suite = (cases, name = 'suite') => `<testsuite name="${name}">${cases}</testsuite>`;

async function read(files, patterns = ['*.xml']) {
  const { results, diagnostics, ...rest } = await readTestReports(project(files).root, patterns, ids);
  const rows = results.map(({ requirements, name, outcome }) => `${requirements} | ${name} | ${outcome}`);
  return { results, rows, diagnostics, ...rest };
}

test('binds by name, suite, class and property', async () => {
  const property = '<properties><property name="requirement" value="auth.login, a1"/></properties>';
  const { rows, results, diagnostics } = await read({
    'a.xml': `<testsuites>
      ${suite('<testcase name="one [auth.login][0]"/><testcase name="unbound [1-2]"><failure/></testcase>')}
      ${suite(suite('<testcase name="two" classname="inner"><error message="boom"/></testcase>', 'inner'), '[auth.logout]')}
      <testcase name="three" classname="[a1]"><skipped message="no database"/></testcase>
      <testcase name="four">${property}</testcase>
    </testsuites>`,
  });
  expect(rows).toEqual([
    'auth.login | suite › one [auth.login][0] | pass',
    'auth.logout | [auth.logout] › inner › two | fail',
    'a1 | [a1] › three | missing',
    'auth.login | four | pass',
    'a1 | four | pass',
  ]);
  expect(results[1]).toMatchObject({ source: 'junit', file: 'a.xml', line: 3, assertions: [{ message: 'boom' }] });
  expect(results[2].missing).toEqual(['a run of the skipped test (no database)']);
  expect(results[0].receipts).toMatchObject([{ kind: 'read', path: 'a.xml' }]);
  expect(diagnostics).toMatchObject([{ code: 'unbound-failure', severity: 'warning', line: 2 }]);
});

test.each([
  [['<failure/>', '', '<skipped/>'], 'fail'],
  [['', '<skipped/>', ''], 'missing'],
])('repeats %j merge into %s, across reports', async (bodies, outcome) => {
  const files = bodies.map((body, index) => [`${index}.xml`, suite(`<testcase name="[a1]">${body}</testcase>`)]);
  expect((await read(Object.fromEntries(files))).rows).toEqual([`a1 | suite › [a1] | ${outcome}`]);
});

test("a suite's own failure counts against the requirements of its cases alone", async () => {
  const suites = suite('<testcase name="[a1]"/><error/>', 'broken') + suite('<testcase name="[auth.login]"/>');
  const { rows } = await read({ 'a.xml': `<testsuites>${suites}</testsuites>` });
  expect(rows.filter((row) => row.endsWith('fail'))).toEqual(['a1 | broken › (the suite itself) | fail']);
});

test('a near miss warns once, and an unknown property is an error', async () => {
  const property = '<properties><property name="requirement" value="auth.logot"/></properties>';
  const { rows, diagnostics } = await read({
    'a.xml': suite(`<testcase name="[auth.logn] [a2]"/><testcase name="[auth.logn]">${property}</testcase>`),
  });
  expect(rows).toEqual([]);
  expect(diagnostics).toMatchObject([
    { code: 'test-near-miss', severity: 'warning', hint: 'Did you mean "auth.login"?', file: 'a.xml', line: 1 },
    { code: 'test-unknown-id', severity: 'error', hint: 'Did you mean "auth.logout"?' },
  ]);
});

test('absent, empty and broken reports prove nothing, and say so', async () => {
  const files = { 'a.xml': '<testsuites/>', 'b.xml': '<testsuite>\n<testcase name="[a1]"/>', 'c.xml': 'junk' };
  const { rows, diagnostics } = await read(files, ['*.xml', 'absent/*.xml', '!c.xml']);
  expect(rows).toEqual([]);
  expect(diagnostics).toMatchObject([
    { code: 'no-test-reports', severity: 'warning' },
    { code: 'empty-test-report', severity: 'warning', file: 'a.xml' },
    { code: 'bad-test-report', severity: 'error', file: 'b.xml', line: 2 },
  ]);
});

test("Node's word for a skip with no reason is not shown as the reason", async () => {
  const { results } = await read({ 'a.xml': suite('<testcase name="[a1]"><skipped message="true"/></testcase>') });
  expect(results[0].missing).toEqual(['a run of the skipped test (no reason given)']);
});

const cases = (...names) =>
  names
    .map((name) => `<testcase name="${name.replace('!', '')}">${name.endsWith('!') ? '<failure/>' : ''}</testcase>`)
    .join('');

test('a pattern finds IDs, through its prefix, its map and former IDs', async () => {
  const entry = {
    files: ['*.xml'],
    ids: 'Rule (\\w+)',
    prefix: 'auth.',
    map: { enter: 'login' },
    unboundFailures: 'fail',
  };
  const { rows, diagnostics, counts, unbound } = await read(
    {
      'a.xml': suite(
        cases('Rule enter, Rule logout', '[old.a1]!', 'x[login]', 'Rule one', 'Rule two', 'Rule two again!'),
        '',
      ),
    },
    [entry, '*.xml', { files: ['a.xml'], ids: 'Never (.)' }, { files: ['a.xml'], ids: 'no group' }],
  );
  expect(rows).toEqual([
    'auth.login | Rule enter, Rule logout | pass',
    'auth.logout | Rule enter, Rule logout | pass',
    'a1 | [old.a1] | fail',
  ]);
  expect([counts, unbound]).toEqual([
    { read: 6, bound: 2 },
    [{ name: 'Rule two again', file: 'a.xml', line: 1, fails: true }],
  ]);
  expect(diagnostics).toMatchObject([
    { code: 'config' },
    { code: 'test-unknown-id', severity: 'warning', message: expect.stringContaining('"auth.one"') },
    { code: 'test-unknown-id', severity: 'error', message: expect.stringContaining('"auth.two"') },
    { code: 'no-test-ids' },
    { code: 'unbound-failure', severity: 'warning', fails: true },
  ]);
});

test.each([
  ['Go names two IDs', cases('TestIn/works_[auth.login,_a1]!'), ['auth.login', 'a1']],
  ['a parent in Go', cases('TestIn!', 'TestIn/[a1]', 'TestOut/[auth.logout]'), ['a1']],
  ['no sibling in Go', cases('TestIn!', 'TestIn/[a1]!', 'TestIn/[auth.logout]'), ['a1']],
  ['no longer path', cases('GET /a!', 'GET /a/b [a1]'), []],
  ["Gradle's class", `${cases('[a1]', 'executionError!')}<testcase classname="B" name="[auth.login]"/>`, ['a1']],
  ["Mocha's hook", cases('[a1]', '&quot;after all&quot; hook for x!'), ['a1']],
])('a failure reaches what it stands for: %s', async (_, xml, failing) => {
  const { results } = await read({ 'a.xml': suite(xml) });
  expect(results.filter(({ outcome }) => outcome === 'fail').flatMap((one) => one.requirements)).toEqual(failing);
});

test.each([
  ['', 0, '[a1]', ['pass']],
  ['', 1, '[a1]!', ['fail']],
  ['', 1, '[a1]', ['pass', 'fail']],
  ['timeout="true"', 0, '[a1]', ['pass', 'fail']],
])("Failsafe's summary %s with %i errors, beside %s", async (attributes, errors, name, outcomes) => {
  const summary = `<failsafe-summary ${attributes}><errors>${errors}</errors><failureMessage/></failsafe-summary>`;
  const files = { 'TEST-a.xml': suite(cases(name)), 'failsafe-summary.xml': summary };
  const { results, diagnostics } = await read(files);
  expect([results.map(({ outcome }) => outcome), diagnostics]).toEqual([outcomes, []]);
});

test('the quick search for a slip finds one whenever the plain search does', () => {
  const word = fc.string({ unit: fc.constantFrom(...'abB.-12'), minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(fc.array(word, { maxLength: 20 }), word, (known, slip) => {
      expect(slipFinder(known)(slip) === undefined).toBe(nearest(slip, known) === undefined);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a failure counts for each ID of a list with semicolons', async () => {
  const { rows } = await read({ 'a.xml': suite('<testcase name="[a1; auth.login]"><failure/></testcase>') });
  expect(rows).toEqual(['a1', 'auth.login'].map((id) => `${id} | suite › [a1; auth.login] | fail`));
});

test("a target's report counts for no other, though a shared pattern matches it", async () => {
  const team = project({
    'upheld.yaml': "tests: ['*.xml']\ntargets: { web: { tests: [web.xml] }, server: {} }\n",
    'spec/a.md': 'r[own]\nOne.\n\nr[shared]\nTwo.',
    'web.xml': suite('<testcase name="[own]"/>'),
    'all.xml': suite('<testcase name="[shared]"/>'),
  });
  const statuses = async (target, ...flags) =>
    (await team.json('check', ...flags)).report.requirements.map(({ targets }) => targets[target].status);
  expect(await statuses('server', '--target', 'server')).toEqual(['gap', 'pass']);
  expect(await statuses('web')).toEqual(['pass', 'pass']);
});

test('in a report that lists fewer cases than it counts, a pass is missing and a failure stands', async () => {
  const { rows, results } = await read({
    'a.xml': `<testsuites tests="6">${suite('<testcase name="[a1]"/><testcase name="[auth.login]"><error/></testcase>')}</testsuites>`,
    'b.xml': suite('<testcase name="[auth.logout]"/>'),
  });
  expect(rows).toEqual([
    'a1 | suite › [a1] | missing',
    'auth.login | suite › [auth.login] | fail',
    'auth.logout | suite › [auth.logout] | pass',
  ]);
  expect(results[0].missing).toEqual(['the rest of a.xml, which lists 2 of the 6 cases that it counts']);
});
