import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadAsciidoc, loadFiles, loadMarkdown, specProject } from '../../../tooling/testing/documents.ts';
import { parseHtml } from '../asciidoc/parse-html.ts';
import { elementsOf, textOf } from '../html/tree.ts';

const directive = (text) => `:::requirement{id="a"}\n${text}\n:::\n`;

test.each([
  [
    'It MUST go. It may stay. It SHALL NOT run! Is it REQUIRED?',
    ['It MUST go.', 'It SHALL NOT run!', 'Is it REQUIRED?'],
  ],
  ['It must go. It SHOULD stay. Add MUSTARD and IS_REQUIRED.', []],
  ['It MUST use TLS 1.3, e.g. OpenSSL, i.e. No. 5. Fine.', ['It MUST use TLS 1.3, e.g. OpenSSL, i.e. No. 5.']],
  [
    'It MUST log names, etc. and times. The U.S. office MUST sign.',
    ['It MUST log names, etc. and times.', 'The U.S. office MUST sign.'],
  ],
  ['It MUST print `Done. Bye` once. `x` MUST be set.', ['It MUST print Done. Bye once.', 'x MUST be set.']],
  ['Set `REQUIRED = 1`.\n\n```\nIt MUST not count.\n```', []],
  ['It MUST say "stop." It MUST stop', ['It MUST say "stop."', 'It MUST stop']],
  ['系统MUST启动。然后等待。', ['系统MUST启动。']],
  ['It MUST:\n\n- open. Slowly.\n- close\n  - twice\n\nThat is all.', ['open. Slowly.', 'close', 'twice']],
  ['It MUST start, and MUST:\n\n1. open', ['It MUST start, and MUST:', 'open']],
  ['It MUST start. For example:\n\n- one\n- two MUST hold', ['It MUST start.', 'two MUST hold']],
  ['It MUST run:\n\n- ```\n  x\n  ```', ['It MUST run:']],
  ['| a | b |\n|---|---|\n| It MUST go | It MUST stay |', ['It MUST go', 'It MUST stay']],
])('%j', async (text, clauses) => {
  expect((await loadMarkdown(directive(text))).requirements[0].clauses).toEqual(clauses);
});

test('the items of any AsciiDoc list after "MUST:" are clauses', async () => {
  const { requirements } = await loadAsciidoc(
    '[requirement#a]\n--\nIt MUST:\n\n* open\n* close\n\nIt SHALL keep:\n\nLogs:: for a year\nKeys:: for a day\n--',
  );
  expect(requirements[0].clauses).toEqual(['open', 'close', 'for a year', 'for a day']);
});

test.each([
  ['md', directive, '**', '[see](#a)'],
  ['adoc', (text) => `[requirement#a]\n${text}`, '**', '<<a,see>>'],
])('the marks in a page of %s hold each clause, whatever markup it crosses', async (extension, write, bold, link) => {
  const word = fc.constantFrom('MUST', 'Go', 'stop.', 'on.', '`a. B`', "it's", 'wait...', link);
  const run = fc.tuple(fc.array(word, { minLength: 1, maxLength: 4 }), fc.constantFrom('', '', bold, '_'));
  const project = specProject();
  await fc.assert(
    fc.asyncProperty(fc.array(run, { maxLength: 8 }), async (runs) => {
      const text = runs.map(([words, sign]) => sign + words.join(' ') + sign).join(' ');
      project.write({ [`spec/a.${extension}`]: write(`It MUST ${text}`) });
      const { requirements, html } = await project.load();
      const spans = elementsOf(parseHtml(html().replaceAll('data-clause', 'title')));
      const marked = requirements[0].clauses.map((_, index) =>
        spans.flatMap(({ node }) => (node.properties.title === String(index) ? textOf(node) : [])).join(''),
      );
      const typed = (shown) => shown.replaceAll('’', "'").replaceAll('…\u200b', '...').replaceAll('see', 'a');
      expect(marked.map(typed)).toEqual((requirements[0].flat ?? requirements[0]).clauses);
    }),
    { seed: 7, numRuns: 100 },
  );
});

test('clauses of the spec outside any requirement are listed with their lines', async () => {
  const { unmarked } = await loadFiles({
    'spec/a.adoc': '= A\n\n[requirement#a]\nIt MUST count.\n\nProse.\nThe door MUST shut.\n\n----\nMUST\n----',
    'spec/b.md': '<br>\n\nr[b]\nIt MUST count.\n\nProse.\nThe lid SHALL shut.',
    'docs/c.md': 'You MUST read this.',
  });
  expect(unmarked).toEqual([
    { file: 'spec/a.adoc', line: 7, text: 'The door MUST shut.' },
    { file: 'spec/b.md', line: 7, text: 'The lid SHALL shut.' },
  ]);
});

test('with clauses="all", an item that is a bare value is a clause', async () => {
  const { requirements } = await loadMarkdown(':::requirement{id="a" clauses="all"}\nIt takes:\n\n- 12 V\n- 5\n:::\n');
  expect(requirements[0].clauses).toEqual(['12 V', '5']);
});
