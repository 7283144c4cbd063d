import { cpSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';

const written = (file) => path.resolve('src/tooling/testing/released/5727b12', file);

function released() {
  const copy = project();
  cpSync(written('project'), copy.root, { recursive: true });
  const citations = async () =>
    (await copy.json('cite', '--verify', 'review.md')).report.citations.map(({ state }) => state);
  const edit = (file, from, to) => copy.write({ [file]: copy.read(file).replace(from, to) });
  const findings = async (...flags) => {
    const { report, exitCode } = await copy.json('check', '--ci', '--frozen', ...flags);
    return [exitCode, ...report.gate.findings.filter(({ lifted }) => !lifted).map(({ rule, id }) => `${rule} ${id}`)];
  };
  return { ...copy, citations, edit, findings };
}

test('a lock of version 1 gates as it did, and converts with every record', async () => {
  const { upheld, json, read, commit, citations, findings, edit } = released();
  const lock = read('upheld.lock');
  commit();
  const { report } = await json('check', '--ci', '--frozen', '--base', 'main');
  expect(report).toMatchObject({
    gate: { exitCode: 0 },
    summary: { pass: 8, partial: 1, gap: 2 },
    diagnostics: [{ code: 'old-lock' }],
  });
  expect(await citations()).toEqual(Array(7).fill('current'));
  await upheld('accept');
  expect(read('upheld.lock')).toBe(lock);

  expect((await upheld('accept', '--upgrade')).exitCode).toBe(0);
  const kept = read('upheld.lock').replaceAll('former-hash', 'hash').split('\n');
  expect(lock.split('\n').filter((line) => !kept.includes(line))).toEqual(['upheld-lock 1']);
  expect([await findings('--base', 'main'), await citations()]).toEqual([[0], Array(7).fill('current')]);

  edit('spec/link.md', '2<sup>16</sup>', '21<sup>6</sup>');
  expect([await findings(), (await citations())[0]]).toEqual([[1, 'stale link.frame', 'decision pilot'], 'outdated']);
});

test('against a base, a version 1 lock sees marks, and asks for the upgrade to record the reason', async () => {
  const { upheld, commit, findings, edit } = released();
  commit();
  edit('spec/link.md', 'retry three times', 'retry thrice');
  expect((await upheld('accept', '--reason', 'Shorter')).exitCode).toBe(0);
  edit('spec/store.adoc', '10^6^', '1^06^');
  expect(await findings('--base', 'main')).toEqual([1, 'stale store.capacity']);
  expect(await upheld('accept', '--base', 'main', '--reason', 'Smaller')).toMatchObject({
    exitCode: 2,
    output: expect.stringContaining('--upgrade'),
  });
  await upheld('accept', '--base', 'main', '--reason', 'Smaller', '--upgrade');
  expect(await findings('--base', 'main')).toEqual([0]);
});

test('an entry that was stale stays so through the upgrade', async () => {
  const { upheld, read, findings, edit } = released();
  edit('spec/link.md', 'shorter than', 'longer than');
  await upheld('accept', '--upgrade');
  expect([read('upheld.lock').includes('upheld-lock 2'), await findings()]).toEqual([
    true,
    [1, 'stale link.frame', 'decision pilot'],
  ]);
});

test('reports of version 1 still render and merge', async () => {
  const { json } = released();
  const expected = { exitCode: 0, report: { summary: { pass: 8, partial: 1, gap: 2 } } };
  expect(await json('build', '--no-search', '--report', written('report.json'))).toMatchObject(expected);
  expect(await json('merge', written('shard-1.json'), written('shard-2.json'))).toMatchObject(expected);
});
