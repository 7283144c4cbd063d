import { expect, test } from 'vitest';
import { loadAsciidoc, loadFiles, loadMarkdown } from '../../tooling/testing/documents.ts';

const markdown = (body) => `:::requirement[One]{id="a"}\n${body}\n:::\n\nr[b.c]\nOther.\n`;
const asciidoc = (body) => `:n: 5\n\n[requirement#a]\n.Two\n--\n${body}\n--\n\n[requirement,id=b.c]\nOther.\n`;

// Users store hashes, so these never change. Each is `printf %s TEXT | sha256sum`.
// prettier-ignore
const VECTORS = [
  ['It MUST work.', '0392bdd4b7594326030accbdee730a0674393af4060822497058081535c6bee4', 'It **MUST**\n  work.', 'It *MUST*\nwork.'],
  ['Größe MUST be 5.', '28befc32d9b2ca30266d94c4d6f089af410386c3db089caa7310251a7c71217d', 'Gro\u0308ße MUST be&nbsp;5.', 'Gro\u0308ße MUST be{nbsp}{n}.'],
  ["It's a->b -- (C) ... x<y & z.", 'e7e07eae8839edfba395848d4d821c6be1e9978ef6ec67d6e68a936ef70cde91', "It's a->b -- (C) ... x<y &amp; z.", "It's a->b -- (C) ... x<y & z."],
  ['See b.c and b.c.', 'd0655804914fd0236172c2c0bc44d2aecf8ccbc4622401116556bd68db6fa829', 'See [this](#b.c) and [that](a.md#b.c).', 'See <<b.c>> and xref:b.c[that].'],
  ['See the site.', 'c33f94ddbb6e746e15f5751d6f1f13b91a7509580acb535d75bee93b49b4471f', 'See [the site](https://example.com/#top).', 'See https://example.com/#top[the site].'],
  ['Run a --b: x = 1; y', '4bba8da0d43d228fe28815abbf9ec5397c1b4d3f455fd6f65c383562fabd4cd9', 'Run `a --b`:\n\n```js\nx = 1;\n  y\n```', 'Run `a --b`:\n\n[source,js]\n----\nx = 1;\n  y\n----'],
  ['It MUST: one two', '814ed4c5b776b050913fd09cf19873ae65949740d97f2330e81f7990e935a13e', 'It MUST:\n\n1. one\n2. two', 'It MUST:\n\n. one\n. two'],
  ['a b c d', 'f82ce1b653e30b1ceb5711bbf75965dd24513011d7daa48bbd8610550154a1fd', '| a | b |\n|---|---|\n| c | d |', '|===\n|a |b\n|c |d\n|==='],
  ['Take care.', 'ecf80bccd30eaee97f703ce97a53baae7790d19e3943a0935dcaffba0f781ea1', '> [!WARNING]\n> Take care.<!-- why -->', '// why\nWARNING: Take care.'],
];

test.each(VECTORS)(
  '%s has its pinned hash in both formats, by lock version 1 where it holds a mark',
  async (text, hash, inMarkdown, inAsciidoc) => {
    for (const { requirements } of [
      await loadMarkdown(markdown(inMarkdown)),
      await loadAsciidoc(asciidoc(inAsciidoc)),
    ]) {
      expect(requirements[0].flat ?? requirements[0]).toMatchObject({ text, hash });
    }
  },
);

test('case, punctuation, code and the target of a reference each change it', async () => {
  const bodies = [
    'Do `a` [x](#b.c).',
    'do `a` [x](#b.c).',
    'Do `a`, [x](#b.c).',
    'Do `b` [x](#b.c).',
    'Do `a` [x](#a).',
  ];
  const hashes = new Set();
  for (const body of bodies) hashes.add((await loadMarkdown(markdown(body))).requirements[0].hash);
  expect(hashes.size).toBe(bodies.length);
});

test('a move, an include, new attributes and renumbered captions leave it alone', async () => {
  const body = (up) => `It MUST follow xref:${up}terms.adoc[].footnote:[Why.]\n\n.Limits\n|===\n|a\n|===`;
  const before = await loadFiles({ 'spec/a.adoc': `[requirement#a]\n--\n${body('')}\n--`, 'spec/terms.adoc': 'Terms' });
  const after = await loadFiles({
    'spec/new/b.adoc': `First.footnote:[One.]\n\n.Earlier\n|===\n|z\n|===\n\n[requirement#a,owner=ops]\n--\ninclude::_body.adoc[]\n--`,
    'spec/new/_body.adoc': body('../'),
    'spec/terms.adoc': 'Terms',
  });
  expect(before.requirements[0].text).toBe('It MUST follow terms.^[Why.]\nLimits\n| a |\n');
  expect(after.requirements[0].hash).toBe(before.requirements[0].hash);
});

test('the time of the run is not in it', async () => {
  const { requirements } = await loadAsciidoc('[requirement#a]\nAs of {docdate} {localtime}.');
  expect(requirements[0].text).toBe('As of {docdate} {localtime}.');
});
