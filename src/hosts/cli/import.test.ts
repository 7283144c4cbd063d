import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withStandard } from '../../init/import/config-entry.ts';
import { importStandard } from '../../init/import/import-standard.ts';
import { readOrigins } from '../../inputs/standards/read-origins.ts';
import { diagnosticsOf } from '../../model/diagnostic.ts';
import { withoutCredentials } from '../../platform/git/remote.ts';
import { withScope } from '../../platform/scope.ts';
import { project } from '../../tooling/testing/project.ts';

const BOOK = {
  'LICENSE.txt': 'Anyone may copy this.\n',
  'book/main.adoc': '= Fans\n\nimage::../art/fan.svg[]\n\ninclude::../parts/speed.txt[]\n',
  'book/other.adoc': '[requirement#quiet]\nIt MUST be quiet.\n',
  'parts/speed.txt': '[requirement#speed]\nIt MUST turn.\n',
  'art/fan.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>\n',
  'art/unused.svg': '<svg/>\n',
  'upheld.yaml': 'extensions: { asciidoctor: [./run.js] }\n',
  'run.js': 'throw new Error("ran");\n',
};
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'))
    .sort();
const contentsOf = (folder) => filesIn(folder).map((file) => [file, readFileSync(path.join(folder, file), 'utf8')]);
const importInto = (root, request) =>
  withScope(undefined, (scope) => importStandard({ root, name: 'fans', ...request }, scope));
const codes = (diagnostics) => diagnostics.map(({ code }) => code);

async function imported() {
  const upstream = project(BOOK);
  const commit = upstream.commit();
  upstream.git('tag', '-a', '-m', 'First', 'v1.0');
  const team = project({ 'upheld.yaml': '# Ours\ntitle:   Shop # spaced\n' });
  const result = await importInto(team.root, { address: `${upstream.root}#v1.0` });
  return { upstream, team, commit, result };
}

test('copies the documents, what they include and show, and the licence, and pins them', async () => {
  const { upstream, team, commit, result } = await imported();
  expect(result).toMatchObject({ requirements: 2, commit, ref: 'v1.0', diagnostics: [] });
  expect(filesIn(path.join(team.root, 'standards/fans')).join(' ')).toBe(
    'LICENSE.txt art/fan.svg book/main.adoc book/other.adoc parts/speed.txt upheld-pin.json',
  );
  expect(team.read('upheld.yaml')).toMatch(/^# Ours\ntitle: {3}Shop # spaced\nstandards:\n[^]*split: keyword/);
  const { report } = await team.json('check');
  const folder = 'standards/fans';
  expect([report.requirements.map(({ id }) => id), report.standards]).toEqual([
    ['fans:speed', 'fans:quiet'],
    { fans: { folder, source: upstream.root, ref: 'v1.0', commit, licence: `${folder}/LICENSE.txt` } },
  ]);
});

test('a copy that differs warns, but not for its line ends, and an update keeps the edit aside', async () => {
  const { team, commit } = await imported();
  const warnings = () =>
    readOrigins({
      root: team.root,
      config: { standards: { fans: { folder: 'standards/fans', spec: ['book/*'] } } },
      requirements: [],
    }).diagnostics;
  team.write({ 'standards/fans/parts/speed.txt': BOOK['parts/speed.txt'].replaceAll('\n', '\r\n') });
  expect(warnings()).toEqual([]);
  team.write({
    'standards/fans/book/other.adoc': 'Mine.',
    'standards/fans/book/new.adoc': '',
    'standards/fans/art': null,
  });
  expect(warnings()[0].message).toContain('art/fan.svg, book/other.adoc, book/new.adoc');

  const { diagnostics } = await importInto(team.root, { ref: commit.slice(0, 8) });
  const [, aside] = /kept in (\S+)\.$/.exec(diagnostics[0].message);
  expect([warnings(), team.read(`${aside}/book/other.adoc`)]).toEqual([[], 'Mine.']);
  team.write({ 'standards/fans/upheld-pin.json': '{' });
  expect(codes(warnings())).toEqual(['corrupt-pin']);
});

test('bad input leaves the copy and the config as they were', async () => {
  const { upstream, team } = await imported();
  upstream.write({ 'book/other.adoc': '[requirement#speed]\nAgain.\n' });
  const faulty = upstream.commit();
  upstream.write({ book: null });
  upstream.commit();
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const closed = `http://me:secret@127.0.0.1:${listener.address().port}/fans.git`;
  await once(listener.close(), 'close');
  team.write({ 'standards/own/a.md': 'Ours.' });

  const before = contentsOf(team.root);
  for (const [request, code, said] of [
    [{ address: closed }, 'unreachable-source', '127.0.0.1'],
    [{ address: path.join(upstream.root, 'absent') }, 'unreachable-source', 'absent'],
    [{ address: 'unknown::fans' }, 'unreachable-source', 'not allowed'],
    [{ ref: 'v1.1' }, 'unknown-ref', 'v1.0'],
    [{ ref: 'abcdef12' }, 'unknown-ref', 'abcdef12'],
    [{ ref: '--all' }, 'unknown-ref', '--all'],
    [{ ref: 'main' }, 'no-requirements', 'Nothing was changed'],
    [{ ref: faulty }, 'cannot-import', 'has errors'],
    [{ name: 'own', address: upstream.root }, 'cannot-import', 'no import wrote'],
    [{ name: '../up', address: upstream.root }, 'usage', 'not a valid name'],
    [{ name: 'fan', ref: 'main' }, 'usage', 'fans'],
  ]) {
    const fault = await importInto(team.root, request).catch((error) => diagnosticsOf(error).at(-1));
    expect([fault.code, fault.message + fault.hint]).toEqual([code, expect.stringContaining(said)]);
    expect(JSON.stringify(fault)).not.toContain('secret');
    expect(contentsOf(team.root)).toEqual(before);
  }
});

test('follows no link out of the repository', async () => {
  const outside = project({ 'a.md': 'r[private]\nIt MUST stay.\n' });
  const upstream = project({ 'spec/a.md': 'r[a]\nIt MUST turn.\n' });
  symlinkSync(outside.root, path.join(upstream.root, 'spec/folder'));
  for (const link of ['spec/b.md', 'LICENSE'])
    symlinkSync(path.join(outside.root, 'a.md'), path.join(upstream.root, link));
  upstream.commit();
  const { root } = project();
  const { diagnostics } = await importInto(root, { address: upstream.root });
  expect([codes(diagnostics), filesIn(path.join(root, 'standards/fans'))]).toEqual([
    ['not-imported', 'no-licence'],
    ['spec/a.md', 'upheld-pin.json'],
  ]);
  expect(existsSync(path.join(outside.root, 'a.md'))).toBe(true);
});

test.each([
  '',
  '# note',
  'standards:\n# note\ntitle: A',
  'standards:\n    old:\n        spec: [a.md] # note\n\n# about the title\ntitle: A\n',
  'standards:\n  old:\n    spec:\n      - a.md\ntitle: A # note\n',
  '\uFEFFtitle: A # note\r\n',
  'standards: { old: { spec: [a.md] } } # note\n',
  '{ "title": "A" }',
  'standards:\n  27001:\n    folder: iso # note\n',
])('the entry joins the config %j, which keeps its comments', (before) => {
  const after = withStandard(before, '27001', { spec: ['*.md'] });
  const { standards, ...rest } = parse(before) ?? {};
  expect(parse(after)).toEqual({
    ...rest,
    standards: { ...standards, 27001: { ...standards?.[27001], spec: ['*.md'] } },
  });
  expect(after.match(/# \w+/g)?.sort()).toEqual(before.match(/# \w+/g)?.sort());
});

test('an address keeps no password or token', () => {
  const addresses = ['https://token@host.invalid/a', 'ssh://git:pw@host.invalid/a', 'git@host.invalid:a'];
  expect(addresses.map(withoutCredentials)).toEqual([
    'https://host.invalid/a',
    'ssh://git@host.invalid/a',
    addresses[2],
  ]);
});

test('an update tells of requirements that it did not take, and gives the conventions as written', async () => {
  const table = (id) => `| # | Text | Level |\n|-|-|-|\n| **${id}** | It MUST turn. | 1 |\n`;
  const upstream = project({ LICENSE: 'Free.', 'text/a.md': table('1.1') });
  upstream.commit();
  const team = project({ 'upheld.yaml': 'title: Shop\n' });
  await importInto(team.root, { address: upstream.root });
  upstream.write({ 'text/a.md': `${table('1.1')}\n| **1.2** | It MUST stop. | 1 |\n`, 'annex/b.md': table('2.1') });
  upstream.commit();
  const { conventions, diagnostics } = await importInto(team.root, {});
  expect(conventions).toEqual([{ table: { text: 'Text', tags: ['Level'] } }]);
  expect(diagnostics).toMatchObject([
    { code: 'possible-marker', file: 'standards/fans/text/a.md', line: 5 },
    { code: 'not-imported', message: expect.stringContaining('annex/b.md') },
  ]);
});

test('a standard with no IDs is offered by its sections, and keeps their IDs when imported again', async () => {
  const upstream = project({ 'text/a.md': '## Go\n\nIt MUST go.', 'text/b.md': '## Hum\n\nIt MUST hum.' });
  upstream.commit();
  const team = project({});
  const [fault] = await importInto(team.root, { address: upstream.root }).catch(diagnosticsOf);
  expect([fault.code, fault.hint]).toEqual([
    'unmarked-spec',
    expect.stringMatching(/100%.*\n.*--convention sections$/),
  ]);
  const request = { address: upstream.root, conventions: ['sections'] };
  const conventions = [{ sections: { root: 'text' } }];
  expect(await importInto(team.root, request)).toMatchObject({ requirements: 2, share: 1, conventions });
  expect(await importInto(team.root, request)).toMatchObject({ changes: [], conventions });
});
