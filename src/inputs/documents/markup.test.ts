import { describe, expect, test } from 'vitest';
import { loadAsciidoc, loadFiles, loadMarkdown, specProject } from '../../tooling/testing/documents.ts';

const places = ({ requirements }) => requirements.map(({ id, file, line, text }) => `${id} ${file}:${line} ${text}`);
const count = (html, part) => html.split(part).length - 1;

describe('figures', () => {
  test('maths is typeset in every form, and keeps its text and clause', async () => {
    const { html, faults, requirements } = await loadFiles({
      'spec/a.md': 'r[a]\nIt MUST be $a^2$ or $`b`$.\n\n$$\nc\n$$\n\n```math\nd\n```\n\nPay $5 or $6.',
      'spec/b.adoc':
        ':stem:\n\nstem:["a_b" & c] latexmath:[a < b]\n\n[stem]\n++++\nx\n\ny\n++++\n\n[latexmath]\n++++\n\\frac{a}{b}\n++++',
    });
    expect([faults, count(html('spec/a.md'), '<math'), count(html('spec/b.adoc'), '<math')]).toEqual([[], 4, 5]);
    expect(html('spec/a.md')).toMatch(/data-clause="0">It MUST be <span class="maths"><math>.*<msup>.*Pay \$5 or \$6/s);
    expect(requirements[0].text).toBe('It MUST be $a^2$ or $b$.');
  });

  test('a formula cannot link or take a class, and a faulty one stays as typed', async () => {
    const { html, faults } = await loadMarkdown('r[a]\n$\\href{javascript:x}{y}$ $\\class{upheld-pass}{y}$ $\\frac{1$');
    expect(faults).toEqual(['warning lost-markup spec/a.md:2']);
    expect([html().includes('<math'), html()]).toEqual([false, expect.stringContaining('$\\frac{1$')]);
  });

  test('Mermaid is drawn, and any other diagram is labelled source', async () => {
    const { html, faults } = await loadFiles({
      'spec/a.md': 'r[a]\nIt MUST go:\n\n```mermaid\ngraph LR; one-->two\n```\n\n```mermaid\ngraph LR; -->\n```',
      'spec/b.adoc': '[mermaid]\n....\ngraph LR; one-->two\n....\n\n[wavedrom]\n----\n{a: 1}\n----',
    });
    expect(faults).toEqual(['warning lost-markup spec/a.md:8', 'warning lost-markup spec/b.adoc:6']);
    for (const page of [html('spec/a.md'), html('spec/b.adoc')]) {
      expect(Buffer.from(/base64,([^"]+)/.exec(page)[1], 'base64').toString()).toMatch(/^<svg.*>two</s);
      expect(page).toMatch(/<details>.*one-->two.*<figcaption>Source of a \w+ diagram/s);
    }
  });

  test('inline SVG becomes an image', async () => {
    const svg = '<svg width="9"><script>run()</script><circle r="4"/><text>Lid</text></svg>';
    for (const loaded of [
      await loadMarkdown(`r[a]\nSee ${svg}.`),
      await loadAsciidoc(`[requirement#a]\nSee +++${svg}+++.`),
    ]) {
      expect([loaded.faults, loaded.requirements[0].text]).toEqual([[], 'See Lid.']);
      expect(loaded.html()).toMatch(/See <img src="data:image\/svg\+xml;base64,[^"]+" alt="Lid" width="9">/);
    }
  });
});

// prettier-ignore
test.each([
  ['md', 'Prose.\n\n<video src="a"></video>\n\n<video></video>', 'lost-markup', 3],
  ['md', '`{{< no >}}`\n\n{{< figure >}}\n{{< other >}}', 'lost-markup', 3],
  ['md', '--8<-- "part.md"', 'lost-markup', 1],
  ['md', '[the code](../src/a.ts) and [more](../.env)', 'lost-markup', 1],
  ['mdx', 'Prose.\n\n<Chart />\n\n<Chart />', 'lost-markup', 3],
  ['mdx', 'At most {limit} of {all}.', 'lost-markup', 1],
  ['mdx', 'Prose.\n\nA <file> name.', 'lost-markup', 3],
  ['adoc', 'Prose, +{no}+ and \\{no}.\n\nUnder {max-size} or {other}.', 'unset-attribute', 3],
  ['adoc', 'Prose.\n\nUse insn:add[] or insn:sub[].', 'lost-markup', 3],
  ['adoc', '++++\n<iframe></iframe>\n++++', 'lost-markup', 2],
])('in %s, %j warns once', async (extension, source, code, line) => {
  const file = `spec/a.${extension}`;
  const { faults } = await specProject({ [file]: source, 'src/a.ts': '', '.env': '' }).loadWith({ spec: [file] });
  expect(faults).toEqual([`warning ${code} ${file}:${line}`]);
});

describe('Markdown of other tools', () => {
  test('MkDocs: admonitions and tabs hold Markdown, also inside one another', async () => {
    const source =
      '!!! danger "Lid"\n\n    r[a]\n    One:\n\n    - x\n\n    ??? tip\n        r[b]\n        Two.\n=== "Linux"\n\n\tr[c]\n\tThree:\n\n\t```\n\t  k\n\t```\n\nProse.\n\n```\n!!! note\n    r[no]\n```';
    const loaded = await loadMarkdown(source);
    expect([places(loaded), loaded.faults]).toEqual([
      ['a spec/a.md:3 One: x', 'b spec/a.md:9 Two.', 'c spec/a.md:13 Three:\n```\n  k\n```'],
      [],
    ]);
    expect(loaded.html()).toMatch(
      /admonitionblock caution.*Danger.*Lid.*admonitionblock tip.*panel.*Linux.*<\/div>\s*<p>Prose/s,
    );
  });

  test('an alert may have any label, which then counts as text', async () => {
    const { html, requirements } = await loadMarkdown(':::requirement{id="a"}\n> [!EXAMPLE]\n> It MUST go.\n:::');
    expect(requirements[0].text).toBe('[!EXAMPLE] It MUST go.');
    expect([html().includes('[!'), html()]).toEqual([
      false,
      expect.stringContaining('<div class="title">Example</div>'),
    ]);
  });

  test('mdBook: includes give text, code and requirements at their own lines', async () => {
    const spec = specProject({
      'spec/a.md':
        '{{#include b.md}}\n\nr[a]\nAt most {{#include v.txt:2}}, not `{{#include no}}`:\n\n```\n{{#include v.txt:cap}}\n```\n\n{{#include gone.md}}',
      'spec/b.md': 'Prose.\n\nr[b]\nSee [it](#r-a).',
      'spec/v.txt': '# ANCHOR: cap\n5\n# ANCHOR_END: cap\n',
    });
    const loaded = await spec.load();
    expect(places(loaded)).toEqual([
      'b spec/b.md:3 See [it](#r-a).\n',
      'a spec/a.md:3 At most 5, not {{#include no}}:\n```\n5\n```',
    ]);
    expect([loaded.faults, loaded.documents.length]).toEqual([['error missing-include spec/a.md:10'], 1]);
    spec.write({ 'spec/gone.md': '{{#include a.md}}\n{{#include ../../out.md}}' });
    expect((await spec.load()).faults).toEqual([
      'error include-loop spec/gone.md:1',
      'error outside-root spec/gone.md:2',
    ]);
  });

  test('MDX: components show their Markdown, and no code runs', async () => {
    const source = `import { Tabs } from 'x';\n\n## Wire {#wire}\n\n{/* r[no] */}\n\n<Warning>\n  **Old**: see [it](#wire).\n</Warning>\n\n<Note>Short.</Note>\n\n<Tabs>\n  <Tab title="Web">\n    r[a]\n    Under 2<sup>8</sup> <Badge>bytes</Badge>.\n  </Tab>\n</Tabs>\n\n<div className="upheld-pass" onClick="run()"><script>run()</script></div>`;
    const loaded = await specProject({ 'spec/a.mdx': source }).loadWith({ spec: ['spec/*.mdx'] });
    expect([places(loaded), loaded.faults]).toEqual([
      ['a spec/a.mdx:15 Under 2^{8} bytes.\n'],
      ['warning lost-markup spec/a.mdx:20'],
    ]);
    expect(loaded.html()).toMatch(/admonitionblock warning.*<strong>Old<.*admonitionblock note.*Short.*Web/s);
    expect(loaded.html()).not.toMatch(/import|run\(|upheld/);
  });

  test('a link from the root finds a page above, a file is served, and the rest is left to the host', async () => {
    const { html, faults, documents } = await loadFiles({
      'spec/v1/a.md': '[b](/v1/b#x) ![p](/img/p.png) [s](a.json) [h](/handbook/?q=1#top) [gone](/v1/gone)',
      'spec/v1/b.md': 'r[x]\nOne.',
      'spec/v1/a.json': '{}',
      'static/img/p.png': 'png',
    });
    expect([...html().matchAll(/(?:href|src)="([^"]*)"/g)].map(([, address]) => address)).toEqual([
      '../b/#x',
      '../../../static/img/p.png',
      '../a.json',
      '/handbook/?q=1#top',
    ]);
    expect([faults, documents[0].assets]).toEqual([
      ['warning dead-reference spec/v1/a.md:1'],
      ['static/img/p.png', 'spec/v1/a.json'],
    ]);
  });
});

describe('AsciiDoc of other builds', () => {
  test('attributes come from the config, and a change of them is no cache hit', async () => {
    const { loadWith } = specProject({
      'spec/a.adoc': 'include::{parts}/p.adoc[]',
      'parts/p.adoc': '[requirement#a]\n{n}\nifdef::on[On]',
    });
    const textWith = async (attributes) =>
      (await loadWith({ asciidoc: { attributes: { parts: '../parts', ...attributes } } })).requirements[0].text;
    expect([await textWith({ n: '1', on: true }), await textWith({ n: '2', on: false })]).toEqual(['1 On', '2']);
  });

  test('an include may declare its encoding, and tag wins over tags', async () => {
    const spec = specProject({
      'spec/a.adoc': '[requirement#a]\ninclude::old.txt[encoding=iso-8859-1]\ninclude::t.txt[tag=x,tags=y]',
      'spec/old.txt': Buffer.from('Größe', 'latin1'),
      'spec/t.txt': 'tag::x[]\nX\nend::x[]\ntag::y[]\nY\nend::y[]',
    });
    expect(places(await spec.load())).toEqual(['a spec/a.adoc:1 Größe X']);
    spec.write({ 'spec/old.txt': Buffer.from('Maß', 'latin1') });
    expect(places(await spec.load())).toEqual(['a spec/a.adoc:1 Maß X']);
  });

  test('the author and revision lines are shown', async () => {
    const { html } = await loadAsciidoc('= Pump\nThe Pump Group <pump@example.com>\nv1.2, 2020-01-02: Draft\n\nText.');
    expect(html()).toMatch(/The Pump Group.*pump@example.com.*Version 1.2 · 2020-01-02 · Draft/);
  });

  test('an include in a false conditional warns of the markers in its file', async () => {
    const { faults } = await loadFiles({
      'spec/a.adoc': 'ifdef::x[]\ninclude::../p.adoc[]\nendif::[]',
      'p.adoc': '[requirement#a]\nOne.',
    });
    expect(faults).toEqual(['warning requirement-left-out p.adoc:1']);
  });

  test('a faulty antora.yml is named once', async () => {
    const pages = { 'spec/modules/ROOT/pages/a.adoc': 'A.', 'spec/modules/ROOT/pages/b.adoc': 'B.' };
    const { faults } = await loadFiles({ 'spec/antora.yml': 'name: fan\nname: two', ...pages });
    expect(faults).toEqual(['error unparsable-document spec/antora.yml:2']);
  });

  test("Antora's resource IDs and attributes resolve", async () => {
    const loaded = await loadFiles({
      'spec/antora.yml': 'name: fan\nasciidoc:\n  attributes:\n    rpm: 90\n',
      'spec/modules/ROOT/pages/sub/a.adoc':
        'include::ops:partial$p.adoc[]\n\n----\ninclude::example$e.txt[]\n----\n\nxref:ops:b.adoc[] xref:fan::c.adoc#x[X] xref:c.adoc[C] xref:./a.adoc[A]\n\nimage::i.png[] \n\nimage:ops:j.png[]',
      'spec/modules/ROOT/pages/c.adoc': '[#x]\nC.',
      'spec/modules/ROOT/examples/e.txt': 'sample',
      'spec/modules/ROOT/images/i.png': 'png',
      'spec/modules/ops/images/j.png': 'png',
      'spec/modules/ops/pages/b.adoc': '= Running',
      'spec/modules/ops/partials/p.adoc': '[requirement#a]\nAt {rpm}.',
    });
    expect([places(loaded), loaded.faults]).toEqual([['a spec/modules/ops/partials/p.adoc:1 At 90.'], []]);
    expect(loaded.html('spec/modules/ROOT/pages/sub/a.adoc')).toMatch(
      /sample.*ops\/pages\/b\/">Running.*images\/i.png.*ops\/images\/j.png/s,
    );
  });
});

test('a heading that a no-break space spoils is warned of', async () => {
  const { faults } = await loadFiles({ 'spec/a.md': 'r[a]\n##\u00a0Title\n\nIt MUST work.\n' });
  expect(faults).toEqual(['warning lost-markup spec/a.md:1']);
});

test('demands between two dollars are no formula, unless it sets them as text', async () => {
  const source = 'r[a]\nEach $ref MUST resolve. A pattern MUST end in "$".\n\nr[b]\nSo $x \\text{ MUST } y$ holds.';
  const loaded = await loadMarkdown(source);
  expect(loaded.requirements[0].clauses).toEqual(['Each $ref MUST resolve.', 'A pattern MUST end in "$".']);
  expect(loaded.html().match(/<math/g)).toHaveLength(1);
});

test('words that a component of MDX holds in an attribute are not dropped in silence', async () => {
  const source =
    'r[a]\nOne.\n\n<Card title="Two words" icon="key">\nText.\n</Card>\n\n<Field hint="It MUST be set">\nText.\n</Field>';
  const { faults } = await specProject({ 'spec/a.mdx': source }).loadWith({ spec: ['spec/*.mdx'] });
  expect(faults).toEqual(['warning lost-markup spec/a.mdx:8']);
});

test.each([':::tip Take care\nText.\n:::', '::: tip\nText.\n:::', '/// note | Take care\nText.\n///'])(
  'the callout %j, which is shown as typed, warns',
  async (callout) => {
    expect((await loadMarkdown(`r[a]\nOne.\n\n${callout}`)).faults).toEqual(['warning lost-markup spec/a.md:4']);
  },
);

test('mdBook: a requirement that no include takes from its file is a warning', async () => {
  const { loadWith } = specProject({
    'spec/a.md': '{{#include parts.md:1:2}}\n\n{{#include v.txt:9}}\n\n{{#include "v 2.txt"}}',
    'spec/b.md': '{{#include parts.md:4:5}}',
    'spec/parts.md': 'r[a]\nOne.\n\nr[b]\nTwo.\n\nr[c]\nThree.\n\n## REQ-4: Four\n\nFour.',
    'spec/v.txt': '5',
  });
  const { ids, faults } = await loadWith({ conventions: ['heading'] });
  expect([ids, faults]).toEqual([
    ['a', 'b'],
    [
      'warning missing-include spec/a.md:3',
      'warning lost-markup spec/a.md:5',
      'warning requirement-left-out spec/parts.md:7',
      'warning requirement-left-out spec/parts.md:10',
    ],
  ]);
});

test.each([
  ['title="a.js"', 'a.js'],
  ['filename="a.js"', 'a.js'],
  ['[a.js]', 'a.js'],
  ['[1-2]', undefined],
])('a fence with %s has the title %s', async (meta, title) => {
  const { html } = await loadMarkdown(`r[a]\nOne.\n\n\`\`\`js ${meta}\nrun();\n\`\`\``);
  expect(/<figcaption[^>]*>([^<]*)/.exec(html())?.[1]).toBe(title);
});

test('a formula may use the common macros of LaTeX, and defines none for the next', async () => {
  const { faults } = await loadMarkdown('r[a]\n$\\mbox{a} \\mathds{R} \\gdef\\own{1}$\n\n$\\own + 1$');
  expect(faults).toEqual(['warning lost-markup spec/a.md:4']);
});

test('a link with no words shows the title of its target', async () => {
  const { html } = await loadMarkdown('## Wiring\n\nr[a]\nSee [](#wiring).');
  expect(html()).toMatch(/See <a [^>]*>Wiring<\/a>/);
});

test('a numbered section keeps its number when it is a requirement', async () => {
  const { documents, requirements } = await loadAsciidoc(':sectnums:\n\n== One\n\n== Door\n\nIt MUST go.', 'sections');
  expect([requirements[0].title, documents[0].markedTitles]).toMatchObject(['Door', [{ html: 'Door', number: '2. ' }]]);
});
