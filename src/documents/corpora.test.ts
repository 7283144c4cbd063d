import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { faultLine } from '../testing/documents.ts';
import { corpus } from '../testing/machine.ts';
import { project } from '../testing/project.ts';

// expected.tsv lists only FR numbers, though the convention marks NFR numbers too.
const UNLISTED = [1, 2, 3, 4].map((n) => `NFR-00${n}\tspec/001-fix-skipped-auth-tests/spec.md\t${97 + n}`);

// One requirement strikes a word through to show the markup.
const STRUCK = ['warning struck-text spec/tracey.md:1353'];

test.for([
  ['git-ents', [], [], []],
  ['tracey', [], [], STRUCK],
  ['openspec', ['--convention', 'openspec'], [], []],
  ['spec-kit', ['--convention', 'spec-kit'], UNLISTED, []],
])('%s lists as expected, and builds', async ([name, flags, unlisted, warnings], context) => {
  const root = corpus(context, name);
  const filesBefore = readdirSync(root, { recursive: true });
  const { json, upheld, read, root: scratch } = project();
  const { report, exitCode } = await json('list', '--root', root, ...flags);
  const expected = readFileSync(path.join(root, 'expected.tsv'), 'utf8').trim().split('\n').slice(1);
  const rows = report.requirements.map(({ id, marker = id, file, line }) => [marker, file, line].join('\t'));
  expect(rows.sort()).toEqual([...expected, ...unlisted].sort());
  expect([exitCode, report.diagnostics.map(faultLine)]).toEqual([0, warnings]);

  const out = path.join(scratch, 'site');
  expect((await upheld('build', '--root', root, '--out', out, '--no-search', ...flags)).exitCode).toBe(0);
  const pages = new Map();
  const pageAt = (folder) => pages.get(folder) ?? pages.set(folder, read(`site/${folder}index.html`)).get(folder);
  for (const { id, url } of report.requirements) {
    expect(pageAt(url.split('#')[0]).split(` id="${id}"`), id).toHaveLength(2);
  }
  const urls = new Map(report.requirements.map(({ id, url }) => [id, `/${url}`]));
  let references = 0;
  for (const [folder, html] of pages) {
    expect(html, folder).not.toMatch(/\0|dead-link/);
    for (const [, href, id] of html.matchAll(/<a href="([^"]*)" data-requirement="([^"]*)"/g)) {
      const { pathname, hash } = new URL(href, `file:///${folder}`);
      expect(pathname + hash).toBe(urls.get(id));
      references++;
    }
  }
  if (name === 'git-ents') expect(references).toBeGreaterThan(20);
  expect(readdirSync(root, { recursive: true })).toEqual(filesBefore);
});
