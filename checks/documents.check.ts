import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { check, type CheckOptions, type Report } from 'upheld';
import { fixture } from './fixture.ts';

const exec: CheckOptions = { needs: ['exec'] };

const block = (id: string, text = 'It MUST hold.') => `[role="requirement", id="${id}"]\n--\n${text}\n--\n\n`;
const places = ({ requirements }: Report) => requirements.map(({ id, file, line }) => `${id} ${file}:${line}`);
const faults = ({ diagnostics }: Report) => diagnostics.map(({ code, file, line }) => `${code} ${file}:${line}`);

check('documents.syntaxes', 'each syntax is found, and no decoy', exec, async (t) => {
  const { report } = await fixture(t, {
    'spec/a.adoc': `${block('block')}----\n${block('listed')}----\n\n// [role="requirement", id="commented"]`,
    'spec/b.md':
      ':::requirement{id="directive"}\nOne.\n:::\n\nr[rule]\nTwo.\n\n```\nr[fenced]\n```\n\n<!--\nr[hidden]\n-->',
  }).json('list');
  t.expect(places(report), 'requirements').toEqual([
    'block spec/a.adoc:1',
    'directive spec/b.md:1',
    'rule spec/b.md:5',
  ]);
  t.expect(faults(report), 'faults').toEqual([]);
});

check('documents.includes', 'a part counts once, and a file outside not at all', exec, async (t) => {
  const { report, exitCode } = await fixture(t, {
    'spec/book.adoc': 'include::part.adoc[]\n\ninclude::../../outside.adoc[]',
    'spec/part.adoc': `Prose.\n\n${block('part')}`,
    '../outside.adoc': block('outside'),
  }).json('list');
  t.expect(places(report), 'requirements').toEqual(['part spec/part.adoc:3']);
  t.expect([exitCode, faults(report)], 'refusal').toEqual([2, ['outside-root spec/book.adoc:3']]);
});

check('documents.hash', 'the same words have one hash in any form', exec, async (t) => {
  const { report } = await fixture(t, {
    'spec/a.adoc': `.Old title\n${block('a', 'It *MUST* log\n`each` call.')}`,
    'spec/moved/b.md': ':::requirement[New title]{id="b"}\r\nIt MUST\r\n  log `each` call.\r\n:::\r\n',
  }).json('list');
  const hash = createHash('sha256').update('It MUST log each call.').digest('hex');
  t.expect(
    report.requirements.map((found) => found.hash),
    'hashes',
  ).toEqual([hash, hash]);
});

check('documents.marks', 'each mark gives another hash', exec, async (t) => {
  const pairs = [
    ['2<sup>32</sup>', '23<sup>2</sup>'],
    ['MUST NOT', 'MUST ~~NOT~~'],
    ['- [ ] on', '- [x] on'],
    ['|a|b|\n|-|-|\n|X||', '|a|b|\n|-|-|\n||X|'],
    ['~~~\na:\nb:\n~~~', '~~~\na:\n  b:\n~~~'],
    ['[MUST](#r0)', '[MAY](#r0)'],
    ['Go.[^a]\n\n[^a]: Now.', 'Go.[^b]\n\n[^b]: Later.'],
  ];
  const bodies = pairs.flat().map((body, n) => `:::requirement{id="r${n}"}\n${body}\n:::`);
  const titled = [1, 10].map((size) => `:::requirement[It MUST be ${size}]{id="t${size}"}\nSo.\n:::`);
  const { report } = await fixture(t, { 'spec/a.md': [...bodies, ...titled].join('\n\n') }).json('list');
  t.expect(new Set(report.requirements.map(({ hash }) => hash)).size, 'distinct hashes').toBe(16);
});

check('documents.standards', 'a table of a standard is read by its columns', exec, async (t) => {
  const { requirement } = await fixture(t, {
    'upheld.yaml': 'standards: { web: { conventions: [{ table: { text: Rule, tags: [Level] } }] } }',
    'standards/web/a.md': '| # | Rule | Level |\n|-|-|-|\n| **1.1.1** | Lock it. | 2 |',
  }).json('list');
  t.expect(requirement('web:1.1.1'), 'requirement').toMatchObject({ text: 'Lock it.', tags: ['level-2'] });
});

check('documents.figures', 'a formula and a diagram are drawn, and another is not', exec, async (t) => {
  const project = fixture(t, {
    'spec/a.md': 'r[a]\nIt MUST be $a^2$.\n\n~~~mermaid\ngraph LR; a-->b\n~~~\n\n~~~plantuml\na -> b\n~~~',
  });
  const { report } = await project.json('build', '--no-search');
  t.expect(project.read('dist/spec/a/index.html'), 'page').toMatch(/<math>.*<msup>.*<img src="data:image\/svg/s);
  t.expect(faults(report), 'warning').toEqual(['lost-markup spec/a.md:8']);
});

check('documents.dialects', 'each dialect gives its requirement', exec, async (t) => {
  const { report } = await fixture(t, {
    'upheld.yaml': "spec: ['spec/*', 'modules/*/pages/*']",
    'antora.yml': 'name: fan',
    'modules/ROOT/pages/a.adoc': 'include::partial$p.adoc[]',
    'modules/ROOT/partials/p.adoc': block('antora'),
    'spec/a.md': '!!! note\n\n    r[mkdocs]\n    One.\n\n{{#include ../part.md}}',
    'part.md': 'r[mdbook]\nTwo.',
    'spec/b.mdx': '<Note>\n  r[mdx]\n  Three.\n</Note>',
  }).json('list');
  t.expect(places(report), 'requirements').toEqual([
    'antora modules/ROOT/partials/p.adoc:1',
    'mkdocs spec/a.md:3',
    'mdbook part.md:1',
    'mdx spec/b.mdx:2',
  ]);
});

check('documents.clauses', 'sentences and list items are told apart', exec, async (t) => {
  const text = 'It MUST use TLS 1.3, e.g. by `a. B`. It is quick. It SHALL:\n\n* open\n* close';
  const { requirement } = await fixture(t, { 'spec/a.adoc': block('a', text) }).json('check');
  const clauses = requirement('a')?.clauses.map((clause) => clause.text);
  t.expect(clauses, 'clauses').toEqual(['It MUST use TLS 1.3, e.g. by a. B.', 'open', 'close']);
});

check('documents.references', 'links cross formats, and a dead one shows', exec, async (t) => {
  const project = fixture(t, {
    'spec/a.adoc': block('a', 'See <<b>> and <<none>>.'),
    'spec/b.md': 'r[b]\nSee [it](#a).',
  });
  const { report, exitCode } = await project.json('build', '--no-search');
  t.expect(project.read('dist/spec/a/index.html'), 'AsciiDoc page').toMatch(/href="\.\.\/b\/#b".*class="dead-link"/s);
  t.expect(project.read('dist/spec/b/index.html'), 'Markdown page').toContain(
    '<a href="../a/#a" data-requirement="a">it',
  );
  t.expect([exitCode, faults(report)], 'warning').toEqual([0, ['dead-reference spec/a.adoc:3']]);
});

check('documents.safe-html', 'scripts and forged statuses are dropped', exec, async (t) => {
  const html =
    '<div data-status="forged" onclick="planted()">Kept<script>planted()</script><a href="javascript:planted()">x</a></div>';
  const project = fixture(t, { 'spec/a.adoc': `${block('a')}++++\n${html}\n++++`, 'spec/b.md': html });
  await project.upheld('build', '--no-search');
  await t.each('page', ['a', 'b'], (name) => {
    const page = project.read(`dist/spec/${name}/index.html`);
    t.expect([page.includes('Kept'), /planted|forged/.test(page)], 'text and markup').toEqual([true, false]);
  });
});

check('documents.faults', 'four faults show together', exec, async (t) => {
  const { report, exitCode } = await fixture(t, {
    'spec/a.adoc': `${block('a')}include::none.adoc[]`,
    'spec/b.md': 'r[a]\nAgain.\n\n:::requirement{id="b"}\nOpen.',
    'spec/c.md': `${'> '.repeat(100)}Deep.`,
  }).json('list');
  t.expect(exitCode, 'exit code').toBe(2);
  t.expect(faults(report), 'faults').toEqual([
    'missing-include spec/a.adoc:6',
    'duplicate-id spec/b.md:1',
    'unclosed-block spec/b.md:4',
    'nesting-too-deep spec/c.md:1',
  ]);
  t.expect(
    report.diagnostics.filter(({ hint }) => !hint),
    'faults without a hint',
  ).toEqual([]);
  t.expect(report.diagnostics.at(-1)?.message, 'the limit').toMatch(/Nesting .* 64/);
});

check('documents.cache', 'an edited include and altered entries are noticed', exec, async (t) => {
  const project = fixture(t, { 'spec/a.adoc': block('a', 'include::../body.txt[]'), 'body.txt': 'It MUST go.' });
  const hash = async () => (await project.json('list')).requirement('a')?.hash;
  await hash();
  project.write({ 'body.txt': 'It MUST do.' });
  const expected = createHash('sha256').update('It MUST do.').digest('hex');
  t.expect(await hash(), 'hash after the edit').toBe(expected);

  const entries = readdirSync(path.join(t.scratch, 'cache'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => path.join(parentPath, name))
    .filter((file) => readFileSync(file, 'utf8').includes(expected));
  t.expect(entries, 'cache entries with the hash').toHaveLength(1);
  for (const file of entries) writeFileSync(file, readFileSync(file, 'utf8').replace(expected, '0'.repeat(64)));
  t.expect(await hash(), 'hash from a damaged cache').toBe(expected);
});
