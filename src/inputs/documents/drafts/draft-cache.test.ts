import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { defaultConfig } from '../../../model/config.ts';
import { specProject } from '../../../tooling/testing/documents.ts';
import { project, temporaryFolder } from '../../../tooling/testing/project.ts';
import { createDocumentMemory, loadDocuments } from '../load-documents.ts';
import { MOST_PROJECTS } from './draft-cache.ts';

const BOOK = '= Book\n\n[requirement#a]\nIt MUST follow <<b>>.\n\n';
const FILES = {
  'spec/book.adoc': `${BOOK}include::part.adoc[]\n\ninclude::later.adoc[opts=optional]`,
  'spec/part.adoc': '[requirement#part]\nIt MUST be one.',
  'spec/b.md': ':::requirement[First]{id="b"}\nIt MUST follow [a](#a).\n:::\n\n- **FR-1**: It MUST go.',
};
const MOVED = ':::requirement[Second]{id="b"}\nIt MUST move.\n:::';
const STEPS = {
  'an edit of the same length to an include': { 'spec/part.adoc': '[requirement#part]\nIt MUST be two.' },
  'a target that is retitled and moved': { 'spec/b.md': '- **FR-1**: It MUST go.', 'spec/c.md': MOVED },
  'a rename': { 'spec/c.md': null, 'spec/sub/d.md': MOVED },
  'an include that is dropped': { 'spec/book.adoc': BOOK },
  'a file that is included again': { 'spec/book.adoc': FILES['spec/book.adoc'] },
  'an optional include that appears': { 'spec/later.adoc': '[requirement#later]\nIt MUST come.' },
  'a deletion': { 'spec/sub/d.md': null },
};

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => path.join(folder, name))
    .filter((file) => statSync(file).isFile());

/** Every file of a site, less the times of its run. */
const siteOf = (root) =>
  Object.fromEntries(
    filesUnder(path.join(root, 'dist')).map((file) => [
      path.relative(root, file),
      readFileSync(file, 'utf8').replace(/\d{4}-\d\d-\d\d[T ][\d:.]+|"\w*(?:[dD]uration|Ms)\w*": ?[\d.]+/g, ''),
    ]),
  );

test('a cached build equals a clean one after each kind of change', async () => {
  const [cached, clean] = [project(FILES), project(FILES)];
  await cached.upheld('build', '--no-search');
  for (const [name, change] of Object.entries(STEPS)) {
    const before = siteOf(cached.root);
    clean.env.XDG_CACHE_HOME = temporaryFolder();
    rmSync(path.join(clean.root, 'dist'), { recursive: true, force: true });
    for (const each of [cached, clean]) each.write(change);
    const runs = await Promise.all([cached, clean].map((each) => each.upheld('build', '--no-search')));
    expect(
      runs.map(({ exitCode }) => exitCode),
      name,
    ).toEqual([0, 0]);
    expect(siteOf(cached.root), name).toEqual(siteOf(clean.root));
    expect(siteOf(cached.root), name).not.toEqual(before);
  }
});

test('drafts kept in memory follow the same changes, and a change of convention', async () => {
  const spec = specProject(FILES);
  const memory = createDocumentMemory();
  for (const [index, change] of [{}, ...Object.values(STEPS)].entries()) {
    spec.write(change);
    const config = { ...defaultConfig(), spec: ['spec/**'], docs: [], conventions: index < 4 ? [] : ['spec-kit'] };
    const remembered = await loadDocuments({ root: spec.root }, config, memory, spec);
    spec.clearCache();
    expect(remembered).toEqual(await loadDocuments({ root: spec.root }, config, undefined, spec));
  }
});

test('only what changed is parsed again', async () => {
  const spec = specProject(FILES);
  await spec.load();
  const times = () => filesUnder(spec.cacheFolder).map((file) => statSync(file, { bigint: true }).mtimeNs);
  const before = times();
  spec.write({ 'spec/b.md': MOVED });
  await spec.load();
  expect(times().filter((time, index) => time !== before[index])).toHaveLength(1);
});

test('a copy of a commit shares the entries of its checkout, and few projects are kept', async () => {
  const spec = specProject(FILES);
  const { cacheFolder } = spec;
  const entries = () => filesUnder(cacheFolder).map((file) => `${file} ${statSync(file, { bigint: true }).mtimeNs}`);
  async function compare() {
    await spec.load();
    const { root } = project({ ...FILES, 'spec/part.adoc': '[requirement#part]\nIt MUST be old.' });
    const options = { cacheFolder, copy: { of: spec.root, side: 'base' } };
    return (await loadDocuments({ root }, defaultConfig(), undefined, options)).requirements.at(-1).text;
  }
  expect(await compare()).toBe('It MUST be old.');
  const first = entries();
  expect(first).toHaveLength(5);
  expect([await compare(), entries()]).toEqual(['It MUST be old.', first]);

  for (let n = 0; n < MOST_PROJECTS + 5; n++) {
    await loadDocuments(project({ 'spec/a.md': 'One.' }), defaultConfig(), undefined, { cacheFolder });
  }
  expect(readdirSync(cacheFolder)).toHaveLength(MOST_PROJECTS);
});

test.each([
  ['emptied', () => ''],
  ['cut short', (entry) => entry.slice(0, -20)],
  ['altered', (entry) => entry.replaceAll('MUST', 'MAY')],
  ['swapped', (_, other) => other],
])('entries that are %s are not believed', async (_, spoil) => {
  const spec = specProject(FILES);
  const { documents } = await spec.load();
  const entries = filesUnder(spec.cacheFolder).map((file) => [file, readFileSync(file, 'utf8')]);
  expect(entries).toHaveLength(3);
  entries.forEach(([file, entry], index) => writeFileSync(file, spoil(entry, entries.at(index - 1)[1])));
  expect((await spec.load()).documents).toEqual(documents);
});

test('runs at once, on several threads, agree with one that cannot write a cache', async () => {
  const text = (n) => `r[r.${n}]\nIt MUST follow [it](#r.0).\n\n\`\`\`\n${'Long text. '.repeat(6000)}\n\`\`\``;
  const spec = project(Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`spec/${n}.md`, text(n)])));
  const list = async () => (await spec.json('list')).report.requirements;
  const lists = [...(await Promise.all([list(), list()])), await list()];
  spec.env.XDG_CACHE_HOME = path.join(spec.root, 'spec/0.md');
  const uncached = await list();
  expect(uncached).toHaveLength(12);
  expect(lists).toEqual([uncached, uncached, uncached]);
});
