import { expect, test } from 'vitest';
import { project } from '../testing/project.ts';
import { readTestReports } from './read-test-reports.ts';

const ids = new Set(['auth.login', 'auth.logout', 'a1']);
const suite = (cases, name = 'suite') => `<testsuite name="${name}">${cases}</testsuite>`;

async function read(files, patterns = ['*.xml']) {
  const { results, diagnostics } = await readTestReports(project(files).root, patterns, ids);
  const rows = results.map(({ requirements, name, outcome }) => `${requirements} | ${name} | ${outcome}`);
  return { results, rows, diagnostics };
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
  expect(diagnostics).toEqual([]);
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
