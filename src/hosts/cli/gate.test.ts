import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement, passingProject, stateCheck } from '../../tooling/testing/specs.ts';

test('accept, regress, explain why, accept again', async () => {
  const { upheld, write, read, root } = project(passingProject('net', 'log'));
  const behind = await upheld('check');
  expect([behind.exitCode, (await upheld('check', '--frozen')).exitCode]).toEqual([0, 1]);
  expect(behind.output).toContain('upheld accept');
  expect((await upheld('accept')).exitCode).toBe(0);
  const lock = read('upheld.lock');
  expect((await upheld('check', '--frozen')).exitCode).toBe(0);

  write({ 'state.json': { net: 'open', log: true } });
  const failed = await upheld('check');
  expect(failed.exitCode).toBe(1);
  for (const text of ['net', 'true', '"open"', 'checks/net.check.ts:2']) expect(failed.stdout).toContain(text);
  expect(failed.output).not.toContain('\u001b');
  expect((await upheld('check', 'l*')).exitCode).toBe(0);

  for (const args of [[], ['--reason', ' ']]) expect((await upheld('accept', ...args)).exitCode).toBe(2);
  await upheld('accept', 'log');
  expect(read('upheld.lock')).toBe(lock);

  await upheld('accept', '--reason', 'Open for the "migration"\nuntil May');
  const lowered = read('upheld.lock');
  await upheld('accept', '--reason', 'Again');
  expect([read('upheld.lock'), (await upheld('check', '--frozen')).exitCode]).toEqual([lowered, 0]);
  expect(readdirSync(root).sort()).toEqual(['checks', 'spec', 'state.json', 'upheld.lock']);
});

test('a filtered run is partial, rolls up children, and must match something', async () => {
  const { json } = project({
    ...passingProject('child', 'other'),
    'spec/main.md':
      markdownRequirement('top', 'The parts.') +
      markdownRequirement('child', undefined, 'refines="top"') +
      markdownRequirement('other'),
  });
  const { report } = await json('check', 'top');
  expect(report).toMatchObject({ run: { partial: true }, requirements: [{ id: 'top', status: 'pass' }] });
  const typo = await json('check', 'top', 'othr');
  expect([typo.exitCode, typo.report.diagnostics[0].hint]).toEqual([2, 'Did you mean "other"?']);
});

test('a blocked check is exit 3 only in CI, and accept keeps its entry', async () => {
  const { upheld, write, read, env } = project(passingProject('a'));
  await upheld('accept');
  const lock = read('upheld.lock');
  write({ 'checks/a.check.ts': checkFile(`check('a', 'is on', (t) => t.blocked('the vault'));`) });
  expect([(await upheld('check')).exitCode, (await upheld('check', '--ci')).exitCode]).toEqual([0, 3]);
  env.CI = 'true';
  expect((await upheld('check')).exitCode).toBe(3);
  expect([(await upheld('accept')).exitCode, read('upheld.lock')]).toEqual([0, lock]);
});

test('one run finds faults in the config, the specs and the lock, each with place and hint', async () => {
  const { json, upheld } = project({
    'upheld.yaml': 'title: Demo\nsandbx: {}\n',
    'upheld.lock': 'upheld-lock 1\nrequirement a\n  status green\n',
    'spec/a.md': markdownRequirement('a') + markdownRequirement('b', undefined, 'refines="nowhere"'),
    'spec/b.adoc': '= B\n\n[role="requirement", id="a"]\nIt MUST be.\n\ninclude::absent.adoc[]\n',
  });
  const { report, exitCode } = await json('check');
  const errors = report.diagnostics.filter(({ severity }) => severity === 'error');
  expect(exitCode).toBe(2);
  expect(errors.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(
    ['upheld.yaml:2', 'upheld.lock:3', 'spec/a.md:5', 'spec/b.adoc:3', 'spec/b.adoc:6'].sort(),
  );
  for (const { hint } of errors) expect(hint).not.toBe('');
  expect((await upheld('check')).output).not.toMatch(/\n\s+at /);
});

test.each([
  [
    'a check for an unknown ID',
    { 'checks/b.check.ts': checkFile(stateCheck('net.clsed')) },
    'Did you mean "net.closed"?',
  ],
  ['no requirement', { 'spec/main.md': '# Nothing here\n' }, 'no-requirements'],
  [
    'a cycle',
    { 'spec/b.md': markdownRequirement('x', 'X.', 'refines="y"') + markdownRequirement('y', 'Y.', 'refines="x"') },
    'x → y → x',
  ],
  ['a former ID that is in use', { 'spec/b.md': markdownRequirement('x', 'X.', 'was="net.closed"') }, 'was-conflict'],
  [
    'a decision that matches nothing',
    { 'upheld.yaml': 'decisions: [{ id: go, requires: [net.*, send.*] }]' },
    'send.*',
  ],
  ['a misnamed config', { 'upheld.yml': 'title: Demo' }, 'Name it upheld.yaml'],
])('%s is exit 2', async (_, files, text) => {
  const { json } = project({ ...passingProject('net.closed'), ...files });
  const { report, exitCode } = await json('check');
  expect([exitCode, report.gate.verdict]).toEqual([2, 'invalid']);
  expect(report.diagnostics.map(({ code, message, hint }) => `${code} ${message} ${hint}`).join()).toContain(text);
});

test.each([
  [['chek']],
  [['check', '--frozn']],
  [['check', '--root', 'absent']],
  [['check', '--reporter', 'xml']],
  [['check', '--shard', '3/2']],
])('%j is exit 2, with JSON if asked', async (args) => {
  const { report, exitCode } = await project(passingProject('a')).json(...args);
  expect([exitCode, report.diagnostics[0].code]).toEqual([2, 'usage']);
});

test('help and version succeed, and list loads no check', async () => {
  const { upheld, json, root } = project({ ...passingProject('a'), 'checks/a.check.ts': 'throw new Error("loaded")' });
  expect(await upheld('--version')).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
  expect(await upheld('check', '--help')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('--frozen') });
  const { report, exitCode } = await json('list');
  expect([exitCode, report.diagnostics, report.requirements[0].status]).toEqual([0, [], undefined]);
  expect(existsSync(path.join(root, '.upheld'))).toBe(false);
});
