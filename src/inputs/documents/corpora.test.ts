import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { faultLine } from '../../tooling/testing/documents.ts';
import { corpus } from '../../tooling/testing/machine.ts';
import { project } from '../../tooling/testing/project.ts';

const wordsOf = (text) => text.match(/[\p{L}\d]+/gu) ?? [];

/** The words of the source, less addresses and block markup, from a marker up to the next one or the next section. */
function sourceWords(source, line) {
  const [first, ...rest] = source.split('\n').slice(line - 1);
  const end = rest.findIndex((text) => /^[\s>]*(?:r\[|\[role=|[-*] \*\*N?FR-|#{1,3} |=+ )/.test(text));
  const body = [
    first.replace(/^.*?(?:\]|\*\*.*?\*\*(?: \(.*?\))?|Requirement:)/, ''),
    ...rest.slice(0, end < 0 ? undefined : end),
  ];
  return wordsOf(
    body
      .join('\n')
      .replace(/\]\([^)]*\)|<<[^>]*>>|<!--[^]*?-->|^[\s>]*(?:`{3,}.*|\d+\. |\[.*\]$|\/\/.*|- \[x\])|&\w+;/gm, ' '),
  );
}

test.for([
  ['git-ents', [], []],
  ['tracey', [], []],
  ['openspec', ['--convention', 'openspec'], []],
  ['spec-kit', ['--convention', 'spec-kit'], []],
])('%s lists as expected, and builds', async ([name, flags, warnings], context) => {
  const root = corpus(context, name);
  const filesBefore = readdirSync(root, { recursive: true });
  const { json, upheld, read, root: scratch } = project();
  const { report, exitCode } = await json('list', '--root', root, ...flags);
  const expected = readFileSync(path.join(root, 'expected.tsv'), 'utf8').trim().split('\n').slice(1);
  const rows = report.requirements.map(({ id, marker = id, file, line }) => [marker, file, line].join('\t'));
  expect(rows.sort()).toEqual(expected.sort());
  expect([exitCode, report.diagnostics.map(faultLine)]).toEqual([0, warnings]);

  const out = path.join(scratch, 'site');
  expect((await upheld('build', '--root', root, '--out', out, '--no-search', ...flags)).exitCode).toBe(0);
  const pages = new Map();
  const pageAt = (folder) => pages.get(folder) ?? pages.set(folder, read(`site/${folder}index.html`)).get(folder);
  for (const { id, url } of report.requirements) {
    expect(pageAt(url.split('#')[0]).split(` id="${id}"`), id).toHaveLength(2);
  }
  const shown = (html) =>
    html.replace(/<[^>]*>/g, '').replace(/&#x(\w+);/g, (_, code) => String.fromCodePoint(parseInt(code, 16)));
  for (const { id, url, file, line } of report.requirements) {
    const page = pageAt(url.split('#')[0]);
    const onPage = shown(page.slice(page.lastIndexOf('<', page.indexOf(` id="${id}"`))).slice(0, 100_000));
    let position = 0;
    for (const word of sourceWords(readFileSync(path.join(root, file), 'utf8'), line)) {
      position = onPage.indexOf(word, position);
      expect(position, `"${word}" of ${id}`).toBeGreaterThanOrEqual(0);
      position += word.length;
    }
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
