import { expect, test } from 'vitest';
import { build } from '../../api.ts';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement } from '../../tooling/testing/specs.ts';

const FILES = {
  'spec/a.md': ['a', 'b', 'c'].map((id) => markdownRequirement(id)).join(''),
  'checks/a.check.ts': checkFile(
    `import { isOn } from './helper.ts'; import { size } from '../product.ts';`,
    `check('a', 'is on', async (t) => {
      t.expect([isOn(await t.evidence.json('state.json')), await t.evidence.text('local.txt'), size]).toEqual([true, 'ok', 1]);
      t.expect(await t.evidence.glob(['logs/**', '!logs/old', '!**/*.tmp'])).toHaveLength(1);
    });`,
  ),
  'checks/helper.ts': 'export const isOn = (state) => state.on;',
  'product.ts': 'export const size = 1;',
  'state.json': '{ "on": true }\n',
  'logs/first': '',
  'local.txt': 'ok',
  'upheld.yaml': 'tests: [reports/*.xml]\n',
  '.gitignore': 'local.txt\nreports\n*.out\ndist\n',
};

test('a saved report is judged again, and refused where it or its files have changed', async () => {
  const { root, upheld, write, read, commit, git } = project(FILES);
  await upheld('accept');
  commit();
  await upheld('check', '--reporter', 'json=all.out');
  const saved = read('all.out');
  const edited = (edit) => {
    const report = JSON.parse(saved);
    edit(report);
    return { 'all.out': report };
  };
  async function after(files) {
    write(files);
    const report = await build({ root, report: `${root}/all.out`, search: false });
    expect(JSON.parse(read('dist/report.json')).gate.verdict).toBe(report.gate.verdict);
    git('clean', '-fdq');
    write({ ...FILES, 'all.out': saved });
    const said = [...report.gate.findings, ...report.diagnostics.filter(({ code }) => code !== 'no-test-reports')];
    return [report.gate.exitCode, said[0]?.message];
  }
  const says = (exitCode, text) => [exitCode, expect.stringContaining(text)];

  expect(await after({})).toEqual([0, undefined]);
  expect(await after({ 'state.json': '{ "on": false }' })).toEqual(says(2, 'state.json differs'));
  expect(await after({ 'state.json': null })).toEqual(says(2, 'state.json is gone'));
  expect(await after({ 'checks/helper.ts': 'export const isOn = () => false;' })).toEqual(says(2, 'helper.ts differs'));
  expect(await after({ 'product.ts': 'export const size = 2;' })).toEqual(says(2, 'product.ts differs'));
  expect(await after({ 'local.txt': 'other' })).toEqual(says(0, 'local.txt differs'));
  expect(await after({ 'logs/second': '' })).toEqual(says(0, 'logs/second differs'));
  expect(await after({ 'logs/old/first': '', 'logs/second.tmp': '' })).toEqual([0, undefined]);
  const enforced = `${FILES['upheld.yaml']}decisions: [{ id: ship, requires: ['*'], enforce: true }]`;
  expect(await after({ 'upheld.yaml': enforced })).toEqual(says(1, 'is waiting'));
  expect(await after({ 'upheld.yaml': 'title: No tests' })).toEqual(says(2, 'another config'));
  for (const edit of [
    (report) => (report.gate.exitCode = 1),
    (report) => (report.gate.verdict = 'fails'),
    (report) => (report.summary = { pass: 3, partial: 0, gap: 0 }),
    (report) => {
      for (const requirement of report.requirements) Object.assign(requirement, { status: 'pass', reasons: [] });
      report.summary = { pass: 3, partial: 0, gap: 0 };
    },
    (report) => (report.requirements[0].checks[0].assertions[0].passed = false),
  ]) {
    expect(await after(edited(edit))).toEqual(says(2, 'contradicts itself'));
  }
});

test('merge reads the test reports of its own job', async () => {
  const { upheld, json, write } = project(FILES);
  await upheld('check', '--shard', '1/1');
  write({ 'reports/late.xml': '<testsuite name="s"><testcase name="[b] works"><failure/></testcase></testsuite>' });
  const { exitCode, report } = await json('merge', 'upheld-shard-1-of-1.json');
  expect([exitCode, report.gate.findings]).toMatchObject([1, [{ rule: 'new-failure', id: 'b' }]]);
  expect(report.diagnostics.map(({ code }) => code)).not.toContain('no-test-reports');
});

test('a report of uncommitted work is held to its imports, its globs and its exclusions too', async () => {
  const excluding = 'approvers: [owner]\nnotApplicable: [{ match: [b], reason: Not ours, by: owner }]';
  const { root, upheld, write, commit, git } = project({ ...FILES, 'upheld.yaml': excluding });
  commit();
  write({ 'notes.txt': '' });
  await upheld('check', '--reporter', 'json=all.out');
  async function faultAfter(files) {
    write(files);
    git('add', '-A');
    const { diagnostics } = await build({ root, report: `${root}/all.out`, search: false });
    git('reset', '-q', '--hard');
    return diagnostics.find(({ severity }) => severity === 'error')?.message;
  }
  expect(await faultAfter({})).toBeUndefined();
  expect(await faultAfter({ 'product.ts': 'export const size = 2;' })).toContain('product.ts differs');
  expect(await faultAfter({ 'logs/second': '' })).toContain('logs/second differs');
  expect(await faultAfter({ 'logs/old/first': '' })).toBeUndefined();
  expect(await faultAfter({ 'upheld.yaml': 'approvers: [owner]' })).toContain('b applies now');
});
