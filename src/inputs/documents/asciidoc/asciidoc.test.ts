import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAsciidoc, loadFiles, specProject } from '../../../tooling/testing/documents.ts';
import { project } from '../../../tooling/testing/project.ts';

const one = (id, text = 'It MUST hold.') => `[role="requirement", id="${id}"]\n${text}\n\n`;
const places = ({ requirements }) => requirements.map(({ id, file, line }) => `${id} ${file}:${line}`);

test.each([
  ['a table cell', `|===\na|\n${one('a')}|===`, 3],
  ['a list item', `* item\n+\n${one('a')}`, 3],
  ['an admonition', `[NOTE]\n====\n${one('a')}====`, 3],
  ['a conditional', `ifndef::draft[]\n${one('a')}endif::[]`, 2],
  ['a file with one-line conditionals', `ifndef::x[:a: b]\nifndef::x[Prose.]\nifdef::x[No.]\n\n${one('a')}\n\n`, 5],
  ['the line after prose', `Prose.\n${one('a')}`, 2],
  ['a shorthand', '.Title\n[#a.requirement]\nIt MUST hold.', 2],
  ['an anchor below the role', '[.requirement]\n[[a]]\nIt MUST hold.', 2],
  ['an attribute', `:name: a\n\n${one('{name}')}`, 3],
])('finds a requirement in %s', async (_, source, line) => {
  const loaded = await loadAsciidoc(source);
  expect([places(loaded), loaded.faults]).toEqual([[`a spec/a.adoc:${line}`], []]);
});

test('keeps a nested requirement apart, and reads attributes as they were typed', async () => {
  const outer = `[requirement,id=a,gap='Needs <b> & c',tags="x,y"]\n====\nOne.\n\n${one('b', 'Two.')}====`;
  expect((await loadAsciidoc(outer)).requirements).toMatchObject([
    { id: 'a', text: 'One.', gap: 'Needs <b> & c', tags: ['x', 'y'] },
    { id: 'b', text: 'Two.' },
  ]);
});

test('follows references to IDs that Asciidoctor would mangle', async () => {
  const ids = ['a--b', 'a__b__c', '1.2.3', 'x/y', 'p.q'];
  const source = one('from', 'See <<a--b>>, <<a__b__c>>, <<1.2.3>>, <<x/y>> and xref:p.q[].');
  const { requirements, faults } = await loadFiles({
    'spec/a.adoc': source,
    'spec/b.adoc': ids.map((id) => one(id)).join(''),
  });
  expect([requirements[0].references, faults]).toEqual([ids, []]);
});

// prettier-ignore
test.each([
  [`[requirement#a]\n--\nOne.\n\n[requirement#b]\n--\nTwo.\n--\n--`, 'error malformed-marker', 5],
  ['[#a.b.requirement]\nOne.', 'error malformed-marker', 1],
  [`* item\n${one('a')}`, 'error malformed-marker', 2],
  ['[role="Requirement", id="a"]\nOne.', 'error malformed-marker', 1],
  ['[role=“requirement”, id=“a”]\nOne.', 'error malformed-marker', 1],
  ['[role="requirement"]\nOne.', 'error missing-id', 1],
  ['[requirement]\n== Heading\n\nOne.', 'error missing-id', 1],
  ['[[1.1.1]]\n[requirement]\nOne.', 'error missing-id', 2],
  ['[requirement,id=a,tags=x,y]\nOne.', 'error malformed-marker', 1],
  [`|===\n|\n${one('a')}|===`, 'error malformed-marker', 3],
  ['Prose.\n\n[requirement#a]', 'error malformed-marker', 3],
  ['[requirement#a]\n--\nOne.', 'error unclosed-block', 2],
  [`----\nopen\n\n${one('a')}`, 'error unclosed-block', 1],
  [one('a', 'One +++</div></div>+++ two.'), 'error malformed-marker', 1],
  [`${one('a', 'It MUST:')}Go.`, 'warning cut-requirement', 1],
  [`ifdef::draft[]\n${one('a')}endif::[]`, 'warning requirement-left-out', 2],
  ['Write [role="requirement"] above it.', 'warning possible-marker', 1],
  ['r[a.b]\nOne.', 'error malformed-marker', 1],
])('reports %j', async (source, fault, line) => {
  expect((await loadAsciidoc(source)).faults).toEqual([`${fault} spec/a.adoc:${line}`]);
});

describe('includes', () => {
  test('count once, at their own file and line, and are no pages', async () => {
    const loaded = await loadFiles({
      'spec/book.adoc': `= Book\n\ninclude::parts/one.adoc[leveloffset=+1]\n\n${one('c', '--\ninclude::parts/body.adoc[]\n--')}`,
      'spec/other.adoc': 'include::parts/two.adoc[tag=b]',
      'spec/parts/one.adoc': `= One\n\n${one('a')}include::two.adoc[]`,
      'spec/parts/two.adoc': `Prose.\n\n// tag::b[]\n${one('b')}// end::b[]`,
      'spec/parts/body.adoc': 'From {docname}.',
    });
    expect(places(loaded)).toEqual(['a spec/parts/one.adoc:3', 'b spec/parts/two.adoc:4', 'c spec/book.adoc:5']);
    expect(loaded.requirements[2].text).toBe('From book.');
    expect(loaded.documents.map(({ file }) => file)).toEqual(['spec/book.adoc', 'spec/other.adoc']);
    expect(loaded.faults).toEqual([]);
  });

  test('in a one-line conditional move no line', async () => {
    const loaded = await loadFiles({
      'spec/a.adoc': `ifndef::x[include::b.adoc[]]\n\n${one('a')}`,
      'spec/b.adoc': `${one('b')}ifndef::x[:y: z]`,
    });
    expect([places(loaded), loaded.faults]).toEqual([['b spec/b.adoc:1', 'a spec/a.adoc:3'], []]);
  });

  test('report a requirement that a tag or a range leaves out', async () => {
    const loaded = await loadFiles({
      'spec/a.adoc': 'include::b.adoc[lines=1..3]',
      'spec/b.adoc': one('a') + one('b'),
    });
    expect([loaded.ids, loaded.faults]).toEqual([['a'], ['warning requirement-left-out spec/b.adoc:4']]);
  });

  test.each(['lines=50..60', 'lines=3', 'tag=empty'])(
    'report what is left out when %s selects no text',
    async (part) => {
      const loaded = await loadFiles({
        'spec/a.adoc': `${one('a')}include::../parts/b.adoc[${part}]`,
        'parts/b.adoc': `${one('b')}// tag::empty[]\n// end::empty[]`,
      });
      expect([loaded.ids, loaded.faults]).toEqual([['a'], ['warning requirement-left-out parts/b.adoc:1']]);
    },
  );

  test('may take a tagged part of their own file, but not loop', async () => {
    const own = await loadAsciidoc(`// tag::t[]\nShared.\n// end::t[]\n\n${one('a', 'include::a.adoc[tag=t]')}`);
    expect([own.requirements[0].text, own.faults]).toEqual(['Shared.', []]);
    const loop = await loadFiles({
      'spec/a.adoc': `${one('a')}include::b.adoc[]`,
      'spec/b.adoc': 'Prose.\ninclude::a.adoc[]',
    });
    expect([loop.ids, loop.faults]).toEqual([['a'], ['error include-loop spec/b.adoc:2']]);
  });

  test('that are missing or leave the root are all reported, and never read', async () => {
    const secret = path.join(project({ 'secret.adoc': 'Hidden words' }).root, 'secret.adoc');
    const spec = specProject({ 'spec/part.adoc': 'Prose.' });
    const targets = [
      'none.adoc[]',
      'part.adoc[tag=none]',
      `${secret}[]`,
      `${path.relative(`${spec.root}/spec`, secret)}[]`,
      'link.txt[]',
    ];
    spec.write({ 'spec/a.adoc': targets.map((target) => `include::${target}\n`).join('') });
    symlinkSync(secret, path.join(spec.root, 'spec/link.txt'));
    const { faults, html } = await spec.load();
    const codes = ['missing-include', 'missing-include', 'outside-root', 'outside-root', 'outside-root'];
    expect(faults).toEqual(codes.map((code, index) => `error ${code} spec/a.adoc:${index + 1}`));
    expect(html()).not.toContain('Hidden');
  });

  test('of a missing listing only warn, and show in the text', async () => {
    const { requirements, faults } = await loadAsciidoc(`${one('a', 'include::schema.yaml[]')}Prose.`);
    expect(faults).toEqual(['warning missing-include spec/a.adoc:2']);
    expect(requirements[0].text).toBe('Not included: schema.yaml');
  });
});
