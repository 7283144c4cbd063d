import { describe, expect, test } from 'vitest';
import { loadAsciidoc, loadFiles, loadMarkdown } from '../../tooling/testing/documents.ts';
import { LIMITS } from './limits.ts';

const textsOf = ({ requirements }) => Object.fromEntries(requirements.map(({ id, text }) => [id, text]));

describe('a long AsciiDoc attribute', () => {
  const source = (bytes) => `= Kiln\n\n:rule: ${'é'.repeat(bytes / 2)} It MUST cool.\n\n[requirement,id=a]\n{rule}`;

  test('is read whole', async () => {
    expect(textsOf(await loadAsciidoc(source(9000))).a).toMatch(/It MUST cool\.$/);
  });

  test('is an error past the limit', async () => {
    expect((await loadAsciidoc(source(LIMITS.attributeSize))).faults).toEqual(['error markup-limit spec/a.adoc:3']);
  });
});

test('bold and struck text end beside CJK punctuation', async () => {
  const source = '- **FR-1：**炉は MUST 冷える。\n- **FR-2（扉）**：**注：**扉は MUST ~~「開く」~~閉じる。';
  const { requirements, faults } = await loadMarkdown(source, 'spec-kit');
  expect(requirements).toMatchObject([
    { id: 'spec.FR-1', title: '', text: '炉は MUST 冷える。' },
    { id: 'spec.FR-2', title: '扉', text: '注：扉は MUST ~~「開く」~~閉じる。\n' },
  ]);
  expect(faults).toEqual([]);
});

describe('OpenFastTrace', () => {
  test('has items in AsciiDoc', async () => {
    const source = [
      '[.specitem,oft-sid="feat~fire~1",oft-tags="heat"]\n== Firing\n\nIt MUST fire.',
      '== Parts',
      '[.specitem,oft-sid="req~door~2",oft-covers="feat~fire~1"]\n.Door\n====\nIt MUST lock.\n====',
      '[.specitem,oft-sid="req~bell~1",oft-status=rejected]\nIt MUST ring.',
      '[.specitem,oft-sid="req~vent"]\nIt MUST vent.',
    ].join('\n\n');
    const { requirements, faults, html } = await loadAsciidoc(source, 'oft');
    expect(requirements).toMatchObject([
      { id: 'feat.fire', title: 'Firing', text: 'It MUST fire.', tags: ['heat'], line: 1 },
      { id: 'req.door', title: 'Door', text: 'It MUST lock.', refines: ['feat.fire'], line: 8 },
    ]);
    expect(faults).toEqual(['warning possible-marker spec/a.adoc:17']);
    expect(html()).toContain('class="sect1"');
  });

  test('reports a faulty item in an included file, whatever the page has on the line of that number', async () => {
    const files = {
      'spec/a.adoc': '= Kiln\n\ninclude::part.adoc[]',
      'spec/part.adoc': '\n[oft-sid="req~door"]\nIt MUST lock.',
    };
    expect((await loadFiles(files, 'oft')).faults).toEqual(['warning possible-marker spec/part.adoc:2']);
  });

  test('leaves out what is rejected, and keeps Status and Needs out of the text', async () => {
    const source = [
      '`req~a~1`\nStatus: draft\nIt MUST lock.\nNeeds: impl, utest',
      '`req~b~1`\n\nStatus: rejected\n\nIt MUST ring.',
      '`req~c~1`\n\nNeeds: a vent that MUST open.\n\nNeeds:\n\n* dsn\n* itest',
    ].join('\n\n');
    const loaded = await loadMarkdown(source, 'oft');
    expect(textsOf(loaded)).toEqual({ 'req.a': 'It MUST lock.', 'req.c': 'Needs: a vent that MUST open.' });
    expect(loaded.requirements[0].tags).toEqual(['status-draft']);
    expect(loaded.html()).toMatch(/Needs: impl, utest[^]*Status: rejected[^]*It MUST ring/);
    expect(loaded.faults).toEqual([]);
  });
});

test('a Doorstop item is named by its file, unless it is inactive or a note', async () => {
  const item = (fields, text) => `---\n${fields}\n---\n\n${text}\n`;
  const { requirements, faults } = await loadFiles(
    {
      'spec/SYS1.md': item('active: true\nlinks: []', '# Heat\n\nIt SHALL heat.'),
      'spec/KLN1.md': item('normative: true\nlinks:\n- SYS1: abc=', 'It SHALL glow.'),
      'spec/KLN2.md': item('active: false', 'It SHALL ring.'),
      'spec/KLN3.md': item('normative: false', '# Parts'),
      'spec/notes.md': 'It is hot.',
    },
    'doorstop',
  );
  expect(requirements).toMatchObject([
    { id: 'KLN1', text: 'It SHALL glow.', refines: ['SYS1'] },
    { id: 'SYS1', title: 'Heat', text: 'It SHALL heat.' },
  ]);
  expect(faults).toEqual([]);
});

test('an unmarked sentence shows the words of its links', async () => {
  const { unmarked } = await loadMarkdown('## Doors\n\nA [hot kiln](#doors) MUST [stay shut](#doors).');
  expect(unmarked.map(({ text }) => text)).toEqual(['A hot kiln MUST stay shut.']);
});

test.each([
  ['openspec', '### Requirement - Door\n\nIt SHALL lock.'],
  ['openspec', '### 2. Requirement: Door\n\nIt SHALL lock.'],
  ['openspec', '### Req: Door\n\nIt SHALL lock.'],
  ['openspec', '**Requirement: Door**\n\nIt SHALL lock.'],
  ['spec-kit', '### FR-7 Door\n\nIt MUST lock.'],
  ['spec-kit', '| `FR-7` | It MUST lock. |\n|---|---|'],
  ['spec-kit', '- [FR 7](#top) It MUST lock.\n\n# Top'],
  ['heading', '**REQ-7**: It MUST lock.'],
  ['heading', '- Requirement 7: It MUST lock.'],
  ['heading', '<b>srs 8</b> It MUST lock.\n\n## SRS-007 Vent\n\nIt MUST vent.'],
  ['table', '* K-8: It MUST lock.\n\n| ID | Text |\n|---|---|\n| **K-7** | It MUST vent. |'],
  ['oft', '- req~door~1 It MUST lock.'],
])('%s warns of an ID in another place or spelling: %j', async (convention, source) => {
  expect((await loadMarkdown(source, convention)).faults).toEqual(['warning possible-marker spec/a.md:1']);
});

test('an ID that only mentions a requirement is no warning', async () => {
  const source = '- **FR-7**: It MUST lock.\n\nFR-7 MUST be tested first.\n\nFR-9 was dropped.';
  expect((await loadMarkdown(source, 'spec-kit')).faults).toEqual([]);
});

test.each([
  '## Door {#way-in}',
  '## Door{#way-in}',
  '## Door { #way-in }',
  '## Door {: #way-in .wide }',
  '## Door {.wide #way-in lang=en}',
  '## Door {: id="way-in"}',
  '## Door ## {#way-in}',
  '## Door {% #way-in %}',
  '## Door [#way-in]',
  '## Door :id=way-in',
  '## Door <!-- {#way-in} -->',
  '## Door\n{: #way-in}',
  '(way-in)=\n## Door',
])('%j gives the heading its ID', async (heading) => {
  const { requirements, faults } = await loadMarkdown(
    `${heading}\n\nIt MUST lock.\n\n## See\n\n[It](#way-in)`,
    'sections',
  );
  expect(requirements).toMatchObject([{ id: 'spec/a.way-in', title: 'Door', text: 'It MUST lock.' }]);
  expect(faults).toEqual([]);
});

describe('a requirement that ends in a colon takes what follows', () => {
  test.each([
    ['a role', loadAsciidoc, '[role="requirement", id="a"]\nIt MUST log:\n\n* heat\n* time', []],
    ['an open block', loadAsciidoc, '[requirement,id=a]\n--\nIt MUST log:\n--\n\n. heat\n. time', []],
    ['a block anchor', loadAsciidoc, '[[norm:a]]\nIt MUST log:\n\n* heat\n* time', ['anchor:norm:']],
    ['a span', loadAsciidoc, 'So. [#norm:a]#It MUST log:#\n\n* heat\n* time', ['anchor:norm:']],
    ['a directive', loadMarkdown, ':::requirement{id="a"}\nIt MUST log:\n:::\n\n- heat\n- time', []],
    ['a quote', loadMarkdown, '> r[a]\n> It MUST log:\n\n- heat\n- time', []],
    ['an item', loadMarkdown, '- **FR-1**: It MUST log:\n\n1. heat\n2. time', ['spec-kit']],
  ])('when %s marks it', async (_, load, source, conventions) => {
    const { requirements, faults } = await load(`${source}\n\nLater prose.`, ...conventions);
    expect(requirements).toMatchObject([{ text: 'It MUST log: heat time', clauses: ['heat', 'time'] }]);
    expect(faults).toEqual([]);
  });

  test('and knows the hash that it had without', async () => {
    const marked = '[requirement,id=a]\nIt MUST print:';
    const [short] = (await loadAsciidoc(marked)).requirements;
    const [grown] = (await loadAsciidoc(`${marked}\n\n----\nhot\n----`)).requirements;
    expect(grown).toMatchObject({ text: 'It MUST print:\n```\nhot\n```', shorterHashes: [short.hash] });
  });

  test('but no other requirement, and no prose', async () => {
    const source = '[requirement,id=a]\nIt MUST log:\n\n[requirement,id=b]\n* It MUST show:\n\nProse.';
    const loaded = await loadAsciidoc(source);
    expect(textsOf(loaded)).toEqual({ a: 'It MUST log:', b: 'It MUST show:' });
    expect(loaded.faults).toEqual(['warning cut-requirement spec/a.adoc:1', 'warning cut-requirement spec/a.adoc:4']);
  });
});

test('a demand that an indent turns into code is warned of, but not one in a list, a fence or a comment', async () => {
  const { faults } = await loadFiles(
    {
      'spec/a.md': 'r[a]\nOne.\n\n    It MUST go.\n\nTwo.\n\n    // It MUST be set.\n\n```\n  It MUST run.\n```',
      'spec/b.adoc': 'One.\n\n  It MUST go.\n\nTwo.\n\n* Three\n  that MUST hold.\n\n----\n  It MUST run.\n----',
    },
    'sections',
  );
  expect(faults).toEqual(['warning indented-demand spec/a.md:4', 'warning indented-demand spec/b.adoc:3']);
});
