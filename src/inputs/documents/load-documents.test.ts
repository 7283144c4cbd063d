import { describe, expect, test } from 'vitest';
import { loadAsciidoc, loadFiles, loadMarkdown } from '../../tooling/testing/documents.ts';
import { LIMITS } from './limits.ts';

const RULE = 'r[a]\nIt MUST hold.\n\n';

describe('pages', () => {
  test('get a URL and a title from whatever the file has', async () => {
    const { documents } = await loadFiles({
      'spec/README.md': '# Start\n\nProse.',
      'spec/a b#1%.md': RULE,
      'spec/front.md': '---\ntitle: From the front\norder: 2\n---\n',
      'spec/sub/index.adoc': '= The *book*\n\nProse.',
    });
    expect(documents.map(({ url, title }) => [url, title])).toEqual([
      ['spec/', 'Start'],
      ['spec/a%20b%231%25/', 'a b#1%'],
      ['spec/front/', 'From the front'],
      ['spec/sub/', 'The book'],
    ]);
  });

  test('that would share a URL are refused', async () => {
    const { diagnostics } = await loadFiles({ 'spec/a.md': RULE, 'spec/A.adoc': 'Prose.' });
    expect(diagnostics).toMatchObject([
      { code: 'url-clash', message: expect.stringMatching(/A\.adoc and spec\/a\.md/) },
    ]);
  });

  test('in the docs give no requirement, and say so', async () => {
    const { ids, faults } = await loadFiles({ 'spec/a.md': RULE, 'docs/b.md': 'r[b]\nOne.\n\nR[c.d]' });
    expect([ids, faults]).toEqual([
      ['a'],
      ['warning marker-in-docs docs/b.md:1', 'warning malformed-marker docs/b.md:4'],
    ]);
  });

  test('that are not UTF-8 are refused by name', async () => {
    const { faults } = await loadFiles({ 'spec/a.md': Buffer.from(`\uFEFF${RULE}`, 'utf16le') });
    expect(faults).toEqual(['error not-utf8 spec/a.md']);
  });
});

// prettier-ignore
describe.each([
  ['md', {
    rich: '| h |\n|---|\n| cell |\n\n> [!NOTE]\n> Mind.\n\n```js\nconst a = 1;\n```\n\n![Plan](img/p.png) [B](sub/b.adoc) [Part](sub/b.adoc#part)',
    dead: 'r[a]\nOne.\n\n<br>\n\n[x](#b.on) ![y](none.png)',
    raw: (html) => `${html}\n\n[x](javascript:alert(1)) ![y](https://example.com/t.png)`,
  }],
  ['adoc', {
    rich: '|===\n|cell\n|===\n\nNOTE: Mind.\n\n[source,js]\n----\nconst a = 1;\n----\n\nimage:img/p.png[Plan] xref:sub/b.adoc[B] <<part,Part>>',
    dead: '[requirement#a]\nOne.\n\nProse.\n\n<<b.on,x>> image:none.png[y]',
    raw: (html) => `++++\n${html}\n++++\n\nlink:javascript:alert(1)[x] image:https://example.com/t.png[y]`,
  }],
])('a page of %s', (extension, { rich, dead, raw }) => {
  const file = `spec/a.${extension}`;
  const others = { 'spec/sub/b.adoc': '= B\n\n[[part]]\n== Part\n\n[requirement,id=b.one]\nOne.', 'spec/img/p.png': 'png' };

  test('shows tables, admonitions, highlighted code, images and links to other files', async () => {
    const { html, faults, documents } = await loadFiles({ [file]: rich, ...others });
    const parts = ['cell</', 'admonitionblock note', '<span class="hljs-keyword">const</span>', '<img src="../img/p.png" alt="Plan">', '<a href="../sub/b/">B</a>', '<a href="../sub/b/#part">Part</a>'];
    for (const part of parts) expect(html(file)).toContain(part);
    expect([faults, documents[0].assets]).toEqual([[], ['spec/img/p.png']]);
  });

  test('marks a dead reference, and warns with the nearest ID', async () => {
    const { html, faults, diagnostics } = await loadFiles({ [file]: dead, ...others });
    expect(faults).toEqual([`warning dead-reference ${file}:6`, `warning missing-image ${file}:6`]);
    expect(diagnostics[0].hint).toContain('b.one');
    expect(html(file)).toContain('<a class="dead-link"');
  });

  test('runs no script, loads nothing remote and cannot imitate a status', async () => {
    const markup = '<div id="upheld-x" class="upheld-pass" data-status="pass" style="top:0" onclick="alert(1)">Kept<script>alert(1)</script><iframe src="x"></iframe><a href=" JaVaScRiPt:alert(1)">z</a></div>';
    const { html } = await loadFiles({ [file]: raw(markup) });
    expect(html()).toContain('Kept');
    expect(html()).not.toMatch(/alert|script|iframe|<img|upheld|data-status|style=/i);
  });
});

describe('limits', () => {
  const refusal = ({ diagnostics }) => diagnostics.map(({ severity, message }) => `${severity} ${message}`).join();
  const chain = (length, body) =>
    Object.fromEntries(Array.from({ length }, (_, n) => [`parts/${n}.adoc`, body(`include::${n + 1}.adoc[]\n`)]));
  const book = { 'spec/a.adoc': 'include::../parts/0.adoc[]' };

  test('file size', async () => {
    expect(refusal(await loadMarkdown('a'.repeat(LIMITS.fileBytes + 1)))).toMatch(/^error .* limit of 8 MiB/);
  });

  test('include depth', async () => {
    const nested = (depth) => ({
      ...book,
      ...chain(depth - 1, String),
      [`parts/${depth - 1}.adoc`]: '[requirement#a]\nOne.',
    });
    expect((await loadFiles(nested(LIMITS.includeDepth))).ids).toEqual(['a']);
    expect(refusal(await loadFiles(nested(LIMITS.includeDepth + 1)))).toMatch(/^error .* limit of 32 levels/);
  });

  test.each([
    ['count', '// x', '20000 includes'],
    ['total', `// ${'x'.repeat(2 ** 20)}`, '32 MiB'],
  ])('include %s', async (_, leaf, limit) => {
    const files = { ...book, ...chain(20, (line) => line.repeat(2)), 'parts/20.adoc': leaf };
    expect(refusal(await loadFiles(files))).toContain(`over the limit of ${limit}`);
  });

  test.each(['> ', '- ', '[', ':::note\n', '<div>'])('nesting of %j in Markdown', async (opening) => {
    expect(refusal(await loadMarkdown(`${opening.repeat(400)}x`))).toMatch(/^error Nesting .* limit of 64/);
  });

  test.each([
    ['md', '[a]('],
    ['md', '*a\n'],
    ['adoc', '<<a'],
  ])('markup in one paragraph of %s, as %j', async (extension, markup) => {
    const loaded = await loadFiles({ [`spec/a.${extension}`]: markup.repeat(50_000) });
    expect(refusal(loaded)).toMatch(/^error This paragraph is over the limit of 10000/);
  });

  test('markup in code, items and cells does not add up', async () => {
    const signs = `\`${'*'.repeat(100)}\` `;
    const blocks = [`\`\`\`\n${signs.repeat(200)}\n\`\`\``, `- ${signs}\n`.repeat(200), `|${signs}|\n`.repeat(200)];
    expect((await loadMarkdown(['r[a]\nOne.', ...blocks].join('\n\n'))).faults).toEqual([]);
  });

  test.each(['~~~json', '````json', '- ```json', '> ~~~'])('a long fence that opens with %s is read', async (fence) => {
    const [, prefix, signs] = /^([-> ]*)([`~]+)/.exec(fence);
    const lines = [...Array(6000).fill('"a": ["*", "[#]"],'), '['.repeat(100), signs].map(
      (line) => prefix.replace('-', ' ') + line,
    );
    expect(await loadMarkdown([fence, ...lines, '', 'r[a]', 'One.'].join('\n'))).toMatchObject({
      ids: ['a'],
      faults: [],
    });
  });

  test.each([
    ['[cols="1,99999999*"]', '|a', true],
    ['[cols=99999999]', '|a', true],
    ['', '99999999*|a', true],
    ['[cols="10000,20000"]', '|10000 |b', false],
  ])('columns of %j and %j', async (attributes, row, refused) => {
    const { faults } = await loadAsciidoc(`${attributes}\n|===\n${row}\n|===`);
    expect(faults).toEqual(refused ? [expect.stringContaining('error markup-limit spec/a.adoc:')] : []);
  });

  test('a book shows its parts once, and a part that it leaves out is a page', async () => {
    const names = Array.from({ length: 25 }, (_, n) => `p${n}`);
    const { ids, documents } = await loadFiles({
      'spec/book.adoc': names
        .slice(1)
        .map((name) => `include::${name}.adoc[]\n`)
        .join('\n'),
      'docs/book.adoc': 'include::../spec/p0.adoc[]',
      ...Object.fromEntries(names.map((name) => [`spec/${name}.adoc`, `[requirement#${name}]\nOne.`])),
    });
    expect(ids.toSorted()).toEqual(names.toSorted());
    expect(documents.map(({ file }) => file)).toEqual(['spec/book.adoc', 'spec/p0.adoc', 'docs/book.adoc']);
  });

  test('nesting in AsciiDoc', async () => {
    const fences = Array.from({ length: 300 }, (_, n) => '='.repeat(n + 4));
    expect(refusal(await loadAsciidoc([...fences, 'x', ...fences.toReversed()].join('\n')))).toMatch(/^error Nesting/);
  });
});
