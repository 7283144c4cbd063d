import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { corpusRows, readersOn } from '../../../../tooling/testing/evidence.ts';
import { corpus } from '../../../../tooling/testing/machine.ts';
import { parseJunit } from './report.ts';

const read = async (xml) => (await readersOn({ 'a.xml': xml }).evidence.junit('*.xml')).cases;

test('public reports give the counts that their sources expect', async (context) => {
  const rows = readFileSync(corpus(context, 'junit/expected.tsv'), 'utf8').trim().split('\n').slice(1);
  expect(rows).toHaveLength(43);
  for (const row of rows) {
    const [file] = row.split('\t');
    const { cases } = parseJunit(readFileSync(corpus(context, 'junit', file)), file);
    const counts = ['passed', 'failed', 'skipped'].map(
      (kind) => cases.filter(({ outcome }) => outcome === kind).length,
    );
    expect.soft([file, ...counts].join('\t')).toBe(row);
  }
});

test.each([
  ['<testcase/>', 'passed'],
  ['<testcase status="run" result="completed"/>', 'passed'],
  ['<testcase><error/></testcase>', 'failed'],
  ['<testcase><skipped/><failure/></testcase>', 'failed'],
  ['<testcase><flakyFailure/></testcase>', 'failed'],
  ['<testcase assertions="0"/>', 'skipped'],
  ['<testcase><pending/></testcase>', 'skipped'],
  ['<testcase><rerun/></testcase>', 'failed'],
  ['<testcase ignored="true"/>', 'skipped'],
  ['<testcase failures="1"/>', 'failed'],
  ['<testcase ignored="false" failures="0"/>', 'passed'],
  ['<testcase status="fail"/>', 'failed'],
  ['<testcase status="disabled"/>', 'skipped'],
  ['<testcase status="run" result="skipped"/>', 'skipped'],
  ['<testcase status="never heard of it"/>', 'skipped'],
  ['<testcase><skipped type="todo"/><failure/></testcase>', 'skipped'],
])('%s has %s', async (xml, outcome) => {
  expect(await read(`<testsuite>${xml}</testsuite>`)).toMatchObject([{ outcome }]);
});

test('colours and other control characters in a report are dropped', async () => {
  const xml = '<testsuite><testcase><failure>\x1b[31mred\x1b[0m\b &#27;[1;32mgreen</failure></testcase></testsuite>';
  expect(await read(xml)).toMatchObject([{ outcome: 'failed', message: 'red green' }]);
});

test('a case knows its suites, properties and line', async () => {
  const xml = `<testsuites name="all"><testsuite name="😀😀😀😀😀😀 outer">
    <properties><property name="p" value="1"/></properties><testsuite name="inner">
    <testcase name="a"><properties><property name="p">2</property></properties></testcase>
  </testsuite></testsuite></testsuites>`;
  expect(await read(xml)).toMatchObject([
    { name: 'a', suite: 'inner', suites: ['😀😀😀😀😀😀 outer', 'inner'], properties: { p: ['1', '2'] }, line: 3 },
  ]);
});

test.each([
  '<testsuite name="s"><testcase/><error message="teardown"/></testsuite>',
  '<testsuite name="s" errors="1"><testcase/></testsuite>',
  '<testsuites><testsuite name="s"><testcase/></testsuite><!-- fail 1 --></testsuites>',
  '<testsuites><testsuite name="s"><testcase/></testsuite><!-- cancelled 1 --></testsuites>',
])('a failure outside any case is kept: %s', async (xml) => {
  expect(await read(xml)).toMatchObject([{ outcome: 'passed' }, { suite: 's', outcome: 'failed' }]);
});

test("a parent that fails with its child accuses no other suite in Node's report", async () => {
  const xml = `<testsuites><testsuite><testcase><failure/></testcase></testsuite><testsuite><testcase/></testsuite>
    <!-- suites 1 --><!-- fail 2 --></testsuites>`;
  expect(await read(xml.replace('suites 1', 'suites 0'))).toHaveLength(2);
  expect(await read(xml.replace('fail 2', 'fail 1'))).toHaveLength(2);
});

test.each([
  ['<testsuite>\n<testcase name="hunter2>', 'not valid XML', 2],
  ['<testsuite>\n<testcase name="&hunter2;"/></testsuite>', 'not valid XML', 2],
  ['<!DOCTYPE a [\n<!ENTITY b "c">]><testsuite/>', 'XML entity', 2],
  ['<coverage/>', 'not a JUnit report', 1],
  ['<testsuite>'.repeat(50_000), 'limit of 200', 1],
  ['', 'not valid XML', 1],
])('bad report %# is an error', async (xml, cause, line) => {
  const error = await read(xml).catch((thrown) => thrown);
  expect(error).toMatchObject({ stopped: 'error', file: 'a.xml', line, message: expect.stringContaining(cause) });
  expect(error.message).not.toContain('hunter2');
});

test('an absent or empty report is missing evidence', async () => {
  const { evidence, missing } = readersOn({ 'a.xml': '<testsuites/>', 'b.xml': '<testsuite><testcase/></testsuite>' });
  await expect(evidence.junit('absent/*.xml')).rejects.toMatchObject({ stopped: 'stop' });
  await expect(evidence.junit('a.xml')).rejects.toMatchObject({ stopped: 'stop' });
  expect((await evidence.junit(['b.xml', 'c.xml'])).cases).toHaveLength(1);
  expect(missing).toEqual(['absent/*.xml', 'test cases in a.xml', 'c.xml']);
});

test('each dialect gives its counts, with a pass on a retry as a failure', async (context) => {
  for (const row of corpusRows(context, 'junit-dialects')) {
    const cases = await read(row.content);
    const count = (kind) => cases.filter(({ outcome }) => outcome === kind).length;
    const failed = row.failed + row.errored + row.flaky_tests;
    if (row.file.startsWith('failsafe'))
      expect(cases).toMatchObject([{ message: expect.stringContaining(`counts ${failed} failed`) }]);
    else
      expect
        .soft(['passed', 'failed', 'skipped'].map(count), row.file)
        .toEqual([row.passed - row.flaky_tests, failed, row.skipped]);
  }
});

test.each([
  Buffer.from('\uFEFF<?xml version="1.0" encoding="utf-8"?><testsuite><testcase name="é€"/></testsuite>', 'utf16le'),
  Buffer.from(
    '<?xml version="1.0" encoding="windows-1252"?><testsuite><testcase name="\xe9\x80"/></testsuite>',
    'latin1',
  ),
  Buffer.from('<testsuite><system-out>\xff\0&#0;</system-out><testcase name="&#233;&#8364;"/></testsuite>', 'latin1'),
  '<testsuite><system-out><![CDATA[> <meta charset="latin1">]]></system-out><testcase name="é€"/></testsuite>',
  `<testsuite><system-out><![CDATA[${'[INFO] é\n'.repeat(100_000)}]]></system-out><testcase name="é€"/></testsuite>`,
])('encodings and logs leave a name alone %#', async (content) => {
  expect(await read(content)).toMatchObject([{ name: 'é€', outcome: 'passed' }]);
});

test.each([
  ['tests="2" skipped="1">', 'skipped'],
  ['tests="2" disabled="1">', 'skipped'],
  ['><skipped message="no database"/>', 'skipped'],
  ['tests="3" skipped="1"><testcase><skipped/></testcase>', 'passed'],
])('in <testsuite %s a pass in no time has %s', async (start, outcome) => {
  const cases = await read(`<testsuite ${start}<testcase time="0"/><testcase time="0.1"/></testsuite>`);
  expect(cases.slice(-2)).toMatchObject([{ outcome }, { outcome: 'passed' }]);
});

const pytest = (totals) => `<testsuites name="pytest tests"><testsuite ${totals}><testcase/></testsuite></testsuites>`;

test.each([
  '<testsuite tests="3"><testcase/></testsuite>',
  '<testsuite tests="3" skipped="2"><testcase/></testsuite>',
  '<testsuites tests="3"><testsuite tests="1"><testcase/></testsuite></testsuites>',
  '<testsuites tests="1"><testsuite tests="1"><testcase/></testsuite><testsuite tests="2"/></testsuites>',
  '<testsuites><testcase/><!-- tests 3 --><!-- suites 0 --></testsuites>',
  pytest('tests="3" skipped="1"'),
])('a report that counts more cases than it lists is missing evidence: %s', async (xml) => {
  const { evidence, missing } = readersOn({ 'a.xml': xml });
  await expect(evidence.junit('a.xml')).rejects.toMatchObject({ stopped: 'stop' });
  expect(missing).toEqual(['the rest of a.xml, which lists 1 of the 3 cases that it counts']);
});

test('part of a report still shows its failure', async () => {
  expect(await read('<testsuite tests="3"><testcase><failure/></testcase></testsuite>')).toMatchObject([
    { outcome: 'failed' },
  ]);
});

test('pytest counts the subtests that passed, and lists only their test', async () => {
  expect(await read(pytest('tests="3" failures="0" errors="0" skipped="0"'))).toMatchObject([{ outcome: 'passed' }]);
});
