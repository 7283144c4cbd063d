import { expect, test } from 'vitest';
import { loadMarkdown } from '../../../tooling/testing/documents.ts';

const texts = ({ requirements }) => Object.fromEntries(requirements.map(({ id, text }) => [id, text]));

// prettier-ignore
test.each([
  ['a link definition of its name', '[a.b]: https://example.com\n\nr[a.b]\nOne.', { 'a.b': 'One.' }],
  ['IDs that look like markup', 'r[a__b__c] One.\n\nr[www.a.com] Two.\n\nr[größe:1/2.3] Three.', { a__b__c: 'One.', 'www.a.com': 'Two.', 'größe:1/2.3': 'Three.' }],
  ['no blank line before it', '- item\nr[a]\nOne.\nr[b]\nTwo.', { a: 'One.', b: 'Two.' }],
  ['a paragraph, and no more', 'r[a]\nOne.\n\nProse.', { a: 'One.' }],
  ['the list that a paragraph introduces', 'r[a]\nIt MUST:\n\n- go\n\nProse.', { a: 'It MUST: go' }],
  ['a whole quote', '> r[a]\n> One.\n>\n> ```\n> x\n> ```\n\nProse.', { a: 'One.\n```\nx\n```' }],
  ['a section with code after its heading', 'r[a]\n## A\n```\nx\n```\n### Sub\nOne.\n## B\nProse.', { a: '```\nx\n```\nSub One.' }],
  ['list items and cells', '- r[a] One.\n- r[b] Two.\n\n| h |\n|---|\n| r[c] Three. |', { a: 'One.', b: 'Two.', c: 'Three.' }],
  ['code spans and code tags', '`r[a.b]` and `:::requirement`\n\nr[impl a]\n\nr[a] One.', { a: 'One.' }],
  ['one directive in another', '::::requirement{id="a"}\nOne.\n\n:::requirement{id="b"}\nTwo.\n:::\n::::', { a: 'One.', b: 'Two.' }],
  ['colons in prose', ':::requirement{id="a"}\nUse localhost:8080 and contents:read.\n:::', { a: 'Use localhost:8080 and contents:read.' }],
  ['tags in a sentence', 'r[a]\nStrip <script>, </div>, Vec<T> and <my-tag x="1">, <b>all</b> of them.', { a: 'Strip <script>, </div>, Vec<T> and <my-tag x="1">, all of them.' }],
])('reads %s', async (_, source, expected) => {
  const loaded = await loadMarkdown(source);
  expect([texts(loaded), loaded.faults]).toEqual([expected, []]);
});

test('reads the attributes', async () => {
  const attributes = 'gap="Not built" owner="ops" action="Build it" tags="x, y" was="old" refines="p,q"';
  const { requirements } = await loadMarkdown(
    `:::requirement[The *title*]{id="a" ${attributes}}\nOne.\n:::\n\nr[b ${attributes}]\nTwo.`,
  );
  const fields = {
    gap: 'Not built',
    owner: 'ops',
    action: 'Build it',
    tags: ['x', 'y'],
    was: ['old'],
    refines: ['p', 'q'],
  };
  expect(requirements).toMatchObject([{ title: 'The title', ...fields }, fields]);
});

// prettier-ignore
test.each([
  [':::requirement [T]{id="a"}\nOne.\n:::', 'error malformed-marker', 1],
  [':::requirement{id="a", gap="x"}\nOne.\n:::', 'error malformed-marker', 1],
  [':::requirement{#a.b}\nOne.\n:::', 'error malformed-marker', 1],
  [':::Requirement{id="a"}\nOne.\n:::', 'error malformed-marker', 1],
  [':::requirement{id=“a”}\nOne.\n:::', 'error invalid-id', 1],
  [':::requirement[T]\nOne.\n:::', 'error missing-id', 1],
  [':::requirement{id="a"}\nOne.', 'error unclosed-block', 1],
  [':::requirement{id="a"}\n```\nx\n:::\n```\n:::', 'error unclosed-block', 2],
  [':::requirement{id="a"}\n:::note\nOne.\n:::\nTwo.\n:::', 'error unclosed-block', 2],
  [':::requirement{id="a"}\nOne.\n\n</div>\n\nTwo.\n:::', 'error malformed-marker', 1],
  [':::requirement{id="a" status="pass"}\nOne.\n:::', 'warning unknown-attribute', 1],
  [':::requirement{id="a" gaps="x"}\nOne.\n:::', 'warning unknown-attribute', 1],
  ['```\nopen\n\nr[a]\nOne.', 'error unclosed-block', 1],
  ['<!-- open\n\nr[a]\nOne.', 'error malformed-marker', 3],
  ['<details>\nr[a]\nOne.', 'error malformed-marker', 2],
  ['R[a.b]\nOne.', 'error malformed-marker', 1],
  ['r[a.b]: One.', 'error malformed-marker', 1],
  ['r[a b]\nOne.', 'error invalid-id', 1],
  ['Wrapped up. r[a.b] It MUST go.', 'warning possible-marker', 1],
  ['Prose.\n\nr[a]', 'warning empty-requirement', 3],
  ['[role="requirement", id="a"]\nOne.', 'error malformed-marker', 1],
  ['---\ntitle: a: b\n---\nr[a]\nOne.', 'warning bad-front-matter', 1],
])('reports %j', async (source, fault, line) => {
  const { faults, diagnostics } = await loadMarkdown(source);
  expect(faults).toEqual([`${fault} spec/a.md:${line}`]);
  expect(diagnostics[0].hint).not.toBe('');
});
