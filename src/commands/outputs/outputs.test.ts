import { existsSync, linkSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../api.ts';
import { REPORTER_NAMES } from '../../outputs/reporters/reporters.ts';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { clashOf } from './clashes.ts';
import { destinationsOf } from './destinations.ts';

const FILES = {
  '.gitignore': 'dist\nout\n',
  'upheld.yaml': 'title: Lamp\n',
  'spec/lamp.md': 'r[lamp.on]\nThe lamp MUST be on.\n',
  'checks/lamp.check.ts': `import { check } from 'upheld';
    check('lamp.on', 'it is on', async (t) => t.expect((await t.evidence.json('lamp.json')).on).toBe(true));`,
  'lamp.json': '{ "on": true }',
  'README.md': '# Lamp\n',
};

test('no output may replace a file of the project, an input or another output', async () => {
  const { root, commit, write } = project(FILES);
  commit();
  const untracked = { 'logs/monday.csv': 'a', 'scan.sarif': 'b', 'vendor/lib/c.js': 'c', 'checks/data.txt': 'd' };
  write({ ...untracked, 'empty.txt': '', 'stale.txt': 'Nothing mentions this.' });
  write({ 'checks/more.ts': 'csv(`logs/${day}.csv`); glob("*.sarif"); run("grep", ["-r", "x", "vendor"]);' });
  const outside = temporaryFolder();
  const at = (file) => path.resolve(root, file);
  symlinkSync(at('lamp.json'), path.join(outside, 'link'));
  symlinkSync(at('upheld.lock'), at('dangling'));
  symlinkSync(at('spec'), at('alias'));
  async function isRefused(command, flags) {
    const destinations = destinationsOf(command, { root, ...flags });
    return (await Promise.all(destinations.files.map((output) => clashOf(output, destinations)))).some(Boolean);
  }
  const json = (...files) => ({ reporter: files.map((file) => `json=${at(file)}`) });

  for (const file of [
    ...Object.keys({ ...FILES, ...untracked }),
    'upheld.lock',
    'dangling',
    'alias/lamp.md',
    path.join(outside, 'link'),
  ]) {
    expect(await isRefused('check', json(file)), file).toBe(true);
    expect(await isRefused('attest', { out: at(file) }), file).toBe(true);
  }
  expect(await isRefused('check', json('spec/new.json', 'alias/new.json'))).toBe(true);
  expect(await isRefused('merge', { ...json('a.json'), select: [at('a.json')] })).toBe(true);
  expect(await isRefused('pack', { ...json('a.zip'), out: at('a.zip') })).toBe(true);
  expect(await isRefused('build', json('dist/index.html'))).toBe(true);
  expect(await isRefused('build', { reporter: [`csv=${at('a.json')}`], report: at('a.json') })).toBe(true);

  expect(await isRefused('check', json('new.json', 'empty.txt', 'stale.txt', '/dev/null', '/dev/null'))).toBe(false);
  expect(await isRefused('build', { ...json('dist/report.json'), report: at('dist/report.json') })).toBe(false);
});

test('a refused output is exit 2, and leaves every file as it was', async () => {
  const { root, upheld, read, write } = project(FILES);
  await upheld('accept');
  await upheld('build', '--reporter', 'json=old.json');
  const state = () => ['upheld.lock', 'old.json', 'lamp.json', 'dist/index.html', 'spec/lamp.md'].map(read);
  const before = state();
  for (const args of [
    ['build', '--reporter', 'json=old.json', '--reporter', 'csv=upheld.lock'],
    ['attest', '--out', 'lamp.json'],
    ['diff', 'old.json', 'dist/report.json', '--reporter', 'markdown=old.json'],
  ]) {
    expect(await upheld(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('[output-refused]') });
  }
  // Only the run shows that this earlier report has become evidence.
  write({ 'checks/lamp.check.ts': FILES['checks/lamp.check.ts'].replace('lamp.json', 'old.json') });
  expect((await upheld('build', '--reporter', 'json=old.json')).stderr).toContain('a check reads it as evidence');

  const hardLink = path.join(temporaryFolder(), 'report.json');
  linkSync(path.join(root, 'spec/lamp.md'), hardLink);
  await upheld('check', '--reporter', `json=${hardLink}`);
  expect(state()).toEqual(before);
});

test("no output replaces another project's report, what a standard reads, or what git keeps", async () => {
  const { root, upheld, read, write, commit } = project({
    'README.md': '# Lamp\n',
    'app/upheld.yaml': { standards: { pods: { package: 'upheld:kubernetes' } }, targets: { b: { report: 'b.json' } } },
  });
  commit();
  await upheld('check', '--reporter', 'json=app/b.json');
  write({ 'app/deploy/new.yaml': 'kind: Pod' });
  const files = ['app/b.json', 'app/deploy/new.yaml', 'README.md', '.git/config'];
  const before = files.map(read);
  const flags = ['--root', path.join(root, 'app'), ...files.flatMap((file) => ['--reporter', `json=${file}`])];
  expect((await upheld('check', ...flags)).stderr.match(/\[output-refused\]/g)).toHaveLength(files.length);
  await upheld('check', '--frozn', ...flags);
  expect(files.map(read)).toEqual(before);
});

test('each reporter replaces its own earlier file, and a mistyped command withdraws them all', async () => {
  const { root, upheld, read } = project(FILES);
  const reporter = REPORTER_NAMES.map((name) => `${name}=${root}/out/${name}`);
  const flags = reporter.flatMap((one) => ['--reporter', one]);
  const verdicts = () => [JSON.parse(read('out/json')).gate.verdict, JSON.parse(read('dist/report.json')).gate.verdict];
  for (const slip of [['--frozn'], ['--sandbox', 'bwrap']]) {
    expect((await upheld('build', ...flags)).exitCode).toBe(0);
    expect(verdicts()).toEqual(['holds', 'holds']);
    expect((await upheld('build', ...slip, ...flags)).exitCode).toBe(2);
    expect(verdicts()).toEqual(['invalid', 'invalid']);
    expect(read('out/markdown')).toContain('Nothing was judged');
    expect(read('dist/_upheld/requirements.js')).not.toContain('lamp.on');
  }
  await check({ root, reporter });
  await check({ root, reporter, frozn: true });
  expect(verdicts()[0]).toBe('invalid');
  await upheld('check', '--reporter', 'jsn=out/json');
  expect(existsSync(path.join(root, 'out/json'))).toBe(false);
});

test('a pack replaces the last one only on success', async () => {
  const { upheld, read, write, commit } = project(FILES);
  commit();
  await upheld('pack', '--out', 'out/release.zip');
  const first = read('out/release.zip');
  write({ 'README.md': '# A lamp\n' });
  expect((await upheld('pack', '--out', 'out/release.zip')).exitCode).toBe(2);
  expect(read('out/release.zip')).toBe(first);
  commit();
  expect((await upheld('pack', '--out', 'out/release.zip')).exitCode).toBe(0);
  expect(read('out/release.zip')).not.toBe(first);
});
