import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readable } from '../../../model/readable.ts';
import { loadAsciidoc, loadFiles, loadMarkdown } from '../../../tooling/testing/documents.ts';

const markdown = (body, n = 0) => `:::requirement{id="a${n}"}\n${body}\n:::\n\n`;
const asciidoc = (body, n = 0) => `[requirement#a${n}]\n====\n${body}\n====\n\n`;
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

// The text, the text by lock version 1, and the source in each format. Users store hashes, so these never change.
// prettier-ignore
const VECTORS = [
  ['2^{32} H_{2}O\n', '232 H2O', '2<sup>32</sup> H<sub>2</sub>O', '2^32^ H~2~O'],
  ['It MUST ~~NOT~~ use a\\[0\\].\n', 'It MUST NOT use a[0].', 'It MUST ~~NOT~~ use `a[0]`.', 'It MUST [.line-through]#NOT# use `a[0]`.'],
  ['It [MAY](#a0) go.\n', 'It a0 go.', 'It [MAY](#a0) go.', 'It <<a0,MAY>> go.'],
  ['Go.^[It MUST stop.]\n', 'Go.', 'Go.[^n]\n\n[^n]: It MUST stop.', 'Go.footnote:[It MUST stop.]'],
  ['| a | b |\n| | c\\|d |', 'a b c|d', '| a | b |\n|---|---|\n| | c\\|d |', '|===\n  |a |b\n  | |c\\|d\n|==='],
  ['Use:\n```\na:\n  b: 1\n```\nSo.', 'Use: a: b: 1 So.', 'Use:\n\n```yaml\na:\n  b: 1  \n```\n\nSo.', 'Use:\n\n----\na:\n  b: 1\n----\n\nSo.'],
];

test.each(VECTORS)('%j is kept in both formats', async (text, flat, inMarkdown, inAsciidoc) => {
  const files = { 'spec/a.md': markdown(inMarkdown), 'spec/b.adoc': asciidoc(inAsciidoc, 1) };
  const { requirements, faults } = await loadFiles(files);
  const kept = { text, hash: sha256(text), flat: { text: flat, hash: sha256(flat) } };
  expect([requirements, faults]).toMatchObject([[kept, kept], []]);
});

// prettier-ignore
test.each([
  ['r[a]\nObey $a*b*c \\le \\{x\\}_{i} + \\{y\\}_{j}$.', 'Obey $a*b*c \\le \\{x\\}_{i} + \\{y\\}_{j}$.'],
  ['r[a]\nObey\n$$\na\n- b\n+ c\n$$\nalways.\n\nProse.', 'Obey $$ a - b + c $$ always.'],
  ['r[a]\nObey:\n\n$$ a*b*\n- c $$\n\nProse.', 'Obey: $$ a*b* - c $$'],
  ['> r[a]\n> $$\n> a\n>\n> - b\n> $$', '$$ a - b $$'],
  ['r[a]\nPay $5 *and* $10 from $HOME/*a*/$USER, ${A}/*b*/${B} or `$`.', 'Pay $5 and $10 from $HOME/a/$USER, ${A}/b/${B} or $.'],
  ['r[a]\nOpen\n$$\n\nr[b]\nOther.\n\n$$', 'Open $$'],
  ['r[a]\n## It MUST be 2<sup>8</sup>\n\nBytes.', '# It MUST be 2^{8}\nBytes.\n'],
  [':::requirement[It MUST be 2<sup>8</sup>]{id="a"}\n:::', 'It MUST be 2^{8}\n'],
  ['r[a]\n## Size 2<sup>8</sup>\n\nBytes.', 'Bytes.'],
  ['<del>\n\nr[a]\nGone.\n\n</del>', '~~Gone.~~\n'],
  ['r[a]\n## Size[^1]\n\nBytes.\n\n[^1]: Ten.', '# Size^[Ten.]\nBytes.\n'],
  ['r[a]\n!!! Do not open it', '!!! Do not open it'],
  ['r[a]\nPick:\n\n- [x] tcp\n- [ ] quic', 'Pick: [x] tcp [ ] quic\n'],
  ['r[a]\nSee[^1].\n\n[^1]: One[^2].\n[^2]: Two[^1].', 'See^[One^[Two^[].].].\n'],
])('reads %j', async (source, text) => {
  expect((await loadMarkdown(source)).requirements[0].text).toBe(text);
});

test('AsciiDoc keeps boxes, spans and maths, but no label or table that Asciidoctor made', async () => {
  const bodies = ['* [x] tcp\n* [ ] quic', '|===\n2+|a\n|b |c\n|===', 'So latexmath:[a*b*c].', 'NOTE: See <<s>>.'];
  const { requirements } = await loadAsciidoc(`[#s]\n== Sizes\n\n${bodies.map(asciidoc).join('')}`);
  expect(requirements.map(({ text }) => text)).toEqual([
    '[x] tcp [ ] quic\n',
    '|2.1+ a |\n| b | c |',
    'So \\(a*b*c\\).',
    'See s.',
  ]);
});

test('titles, outline and previews keep an exponent readable', async () => {
  const { requirements, documents } = await loadMarkdown(
    '# To 10<sup>6</sup>\n\n## CO<sub>2</sub>\n\n## REQ-1: 2<sup>N</sup>\n\nIt [MUST](#co2) hold 10<sup>-6</sup> \\[g].',
    'heading',
  );
  const [{ title, outline }] = documents;
  expect([title, outline[0].title, requirements[0].title]).toEqual(['To 10⁶', 'CO₂', '2^N']);
  expect(readable(requirements[0].text)).toBe('It MUST hold 10⁻⁶ [g].');
  expect(requirements[0].clauses).toEqual(['It [MUST](#co2) hold 10^{-6} \\[g\\].']);
});

test('a requirement knows its links, and the prose of the sections around it', async () => {
  const source = `Intro.\n\n## A\n\nOf A.\n\n### Condition 1\n\n> If static.\n\n#### Requirement 1.1\n\nSee [it](https://example.com).\n\n### Requirement 2\n\nTwo.\n\n## B\n\nOf B.`;
  const [first, second] = (await loadMarkdown(source, 'heading')).requirements;
  expect(first.links).toEqual(['https://example.com']);
  expect(first.context).toEqual([
    { path: ['spec/a.md', 'A', 'Condition 1'], text: 'If static.' },
    { path: ['spec/a.md', 'A'], text: 'Of A.' },
    { path: ['spec/a.md'], text: 'Intro.' },
  ]);
  expect(second.context.at(-1)).toBe(first.context.at(-1));
});

const SIGNS = ['a', '2', '^', '_', '{', '}', '~~', '[', ']', '[x]', '(#a0)', '|', '\\', '```', '# ', '$'];
const literal = (text) =>
  [...text].map((sign) => (/[a-z\d ]/.test(sign) ? sign : `&#${sign.codePointAt(0)};`)).join('');
const word = fc
  .array(fc.constantFrom(...SIGNS), { minLength: 1, maxLength: 3 })
  .map((signs) => literal(`${signs.join('')}a`));
const tagged = fc
  .tuple(fc.constantFrom('sup', 'sub', 'del', 'a'), word)
  .map(([tag, words]) => `<${tag}${tag === 'a' ? ' href="#a0"' : ''}>${words}</${tag}>a`);
const line = fc.array(fc.oneof(word, tagged), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(''));
const row = fc
  .array(fc.oneof(line, fc.constant('')), { minLength: 1, maxLength: 2 })
  .map((cells) => `<tr><td>${cells.join('<td>')}`);
const block = fc.oneof(
  fc.array(row, { minLength: 1, maxLength: 2 }).map((rows) => `<table>${rows.join('')}</table>`),
  fc.tuple(word, fc.constantFrom('\n', '\n  ', ' '), word).map((parts) => `<pre>${parts.join('')}</pre>`),
  fc.constantFrom('', '<input type="checkbox"> ', '<input type="checkbox" checked> '),
);

test('texts that differ in any mark never share a hash, nor with the same signs typed as text', async () => {
  const bodies = [
    ...new Set(
      fc.sample(fc.tuple(block, line), { seed: 12, numRuns: 600 }).map((parts) => `<div>${parts.join('')}</div>`),
    ),
  ];
  const { requirements } = await loadMarkdown(bodies.map(markdown).join(''));
  expect(new Set(requirements.map(({ hash }) => hash)).size).toBe(bodies.length);

  const marked = requirements.filter(({ flat }) => flat);
  const typed = (await loadMarkdown(marked.map(({ text }, n) => markdown(literal(text), n)).join(''))).requirements;
  expect(marked.length).toBeGreaterThan(400);
  typed.forEach(({ text, hash }, n) => {
    expect(text).toBe(marked[n].text.replace(/\s+/g, ' ').trim());
    expect(hash).not.toBe(marked[n].hash);
  });
});

test('layout and format never change a hash', async () => {
  // prettier-ignore
  const WORDS = [
    ['MUST', 'MUST'], ['**go**', '*go*'], ['go', '_go_'], ['2<sup>8</sup>', '2^8^'], ['H<sub>2</sub>', 'H~2~'],
    ['~~not now~~', '[.line-through]#not now#'], ['[the first](#a0)', '<<a0,the first>>'], ['`x y`', '`x y`'],
  ];
  const words = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 });
  const spaces = fc.array(fc.constantFrom(' ', '  ', '\n', ' \n'), { minLength: 5, maxLength: 5 });
  const samples = fc.sample(fc.tuple(words, words, fc.array(spaces, { minLength: 4, maxLength: 4 })), {
    seed: 12,
    numRuns: 40,
  });
  const write = (format, [sentence, cell], gaps) => {
    let turn = 0;
    const joined = (chosen) => chosen.map((forms) => forms[format]).join(' ');
    const prose = joined(sentence).replace(/ /g, () => gaps[turn++ % 5].replace('  \n', '\n'));
    const pad = (n) => ' '.repeat(gaps[n].length * n);
    return format === 0
      ? `${prose}\n\n|${pad(1)}a | b${pad(2)}|\n|-${'-'.repeat(gaps[3].length)}|:-:|\n| ${joined(cell)}${pad(4)}| |\n\n~~~\nk:${pad(1)}\n  v\n~~~`
      : `${prose}\n\n[cols=2]\n|===\n${pad(1)}|a${gaps[2]}|b\n${pad(3)}|${joined(cell)}${gaps[4]}|\n|===\n\n....\nk:${pad(1)}\n  v\n....`;
  };
  const file = (format, wrap) =>
    samples
      .flatMap((sample, n) =>
        [0, 1].map((k) => wrap(write(format, sample, sample[2][format * 2 + k]), n * 4 + format * 2 + k)),
      )
      .join('');
  const { requirements } = await loadFiles({
    'spec/a.md': file(0, markdown),
    'spec/b.adoc': file(1, asciidoc).replaceAll('\n', '\r\n'),
  });
  const textOf = (n) => requirements.find(({ id }) => id === `a${n}`).text;
  samples.forEach((_, n) => expect([1, 2, 3].map((k) => textOf(n * 4 + k))).toEqual(Array(3).fill(textOf(n * 4))));
});
