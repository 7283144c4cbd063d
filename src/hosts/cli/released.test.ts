import { createHash } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';

const written = (file) => path.resolve('src/tooling/testing/released', file);

const sha256 = (content) => createHash('sha256').update(content).digest('hex');

function released(release = '5727b12') {
  const copy = project();
  cpSync(written(`${release}/project`), copy.root, { recursive: true });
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
    diagnostics: [],
  });
  expect(await citations()).toEqual(Array(7).fill('current'));

  expect((await upheld('accept')).exitCode).toBe(0);
  const kept = read('upheld.lock').replaceAll('former-hash', 'hash').split('\n');
  expect(lock.split('\n').filter((line) => !kept.includes(line))).toEqual(['upheld-lock 1']);
  expect([await findings('--base', 'main'), await citations()]).toEqual([[0], Array(7).fill('current')]);

  edit('spec/link.md', '2<sup>16</sup>', '21<sup>6</sup>');
  expect([await findings(), (await citations())[0]]).toEqual([[1, 'stale link.frame', 'decision pilot'], 'outdated']);
});

test('against a base, a version 1 lock sees marks', async () => {
  const { upheld, commit, findings, edit } = released();
  commit();
  edit('spec/store.adoc', '10^6^', '1^06^');
  expect(await findings('--base', 'main')).toEqual([1, 'stale store.capacity']);
  await upheld('accept', '--base', 'main', '--reason', 'Smaller');
  expect(await findings('--base', 'main')).toEqual([0]);
});

test('a reason that the first release recorded by flat hashes still counts, and a stale entry stays stale', async () => {
  const { upheld, json, read, commit, findings, edit } = released();
  commit();
  edit('spec/link.md', 'shorter than', 'longer than');
  const lock = read('upheld.lock');
  expect([await findings(), (await upheld('accept')).exitCode]).toEqual([[1, 'stale link.frame', 'decision pilot'], 2]);

  const from = /link\.frame\n.*\n {2}hash (\w+)/.exec(lock)[1];
  const { text } = (await json('list', 'link.frame')).report.requirements[0];
  const to = sha256(text.replace('2^{16}', '216').trim());
  edit('upheld.lock', from, `${to}\n  accepted 2027-01-15 stale from "${from}" to "${to}" because "Longer"`);
  expect(await findings('--base', 'main')).toEqual([0]);
});

test('a lock of version 2 keeps its reasons against its base, and its records and citations after accept', async () => {
  const { root, upheld, read, commit, citations, findings } = released('fd08f96');
  const lock = read('upheld.lock');
  cpSync(written('fd08f96/before'), root, { recursive: true });
  commit();
  cpSync(written('fd08f96/project'), root, { recursive: true });
  expect(await findings('--base', 'main')).toEqual([0]);

  expect((await upheld('accept')).exitCode).toBe(0);
  expect(read('upheld.lock')).toMatch(/check fail .* for outdoor\n {4}failure "/);
  const kept = read('upheld.lock').split('\n');
  expect(lock.split('\n').filter((line) => !kept.includes(line))).toEqual(['upheld-lock 2']);
  expect(await findings('--base', 'main')).toEqual([0]);
  expect(await citations()).toEqual(['current', 'dead', 'current', 'current', 'current']);
});

test.each(['pack.zip', 'pack-of-lock-1.zip'])('%s of an earlier release verifies', async (name) => {
  expect(await project().upheld('verify', written(`fd08f96/${name}`))).toMatchObject({ exitCode: 0 });
});

test("an earlier release's pack is held to its report's own texts and results", async () => {
  const { write, json } = project();
  async function verifyWith(file, from, to) {
    const members = unzipSync(readFileSync(written('fd08f96/pack.zip')));
    const before = sha256(members[file]);
    members[file] = Buffer.from(Buffer.from(members[file]).toString().replace(from, to));
    members.SHA256SUMS = Buffer.from(Buffer.from(members.SHA256SUMS).toString().replace(before, sha256(members[file])));
    write({ 'pack.zip': Buffer.from(zipSync(members)) });
    return (await json('verify', 'pack.zip')).report;
  }
  // To this release, a spec that differs from the report is just like one that it reads by a newer rule.
  expect(await verifyWith('project/spec/parcel.md', 'six digits', 'seven digits')).toMatchObject({
    faults: [],
    unchecked: expect.arrayContaining([expect.stringContaining("the report's own texts")]),
  });
  expect(await verifyWith('project/upheld.lock', 'check fail', 'check pass')).toMatchObject({
    faults: expect.arrayContaining([expect.objectContaining({ message: expect.stringContaining('the gate holds') })]),
  });
});

test('reports of version 1 still render and merge', async () => {
  const { json } = released();
  const expected = { exitCode: 0, report: { summary: { pass: 8, partial: 1, gap: 2 } } };
  expect(await json('build', '--no-search', '--report', written('5727b12/report.json'))).toMatchObject(expected);
  expect(await json('merge', written('5727b12/shard-1.json'), written('5727b12/shard-2.json'))).toMatchObject(expected);
});
