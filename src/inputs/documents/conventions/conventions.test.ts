import { describe, expect, test } from 'vitest';
import { loadAsciidoc, loadFiles, loadMarkdown } from '../../../tooling/testing/documents.ts';

const summary = ({ requirements, faults }) => [
  ...requirements.map(({ id, title, text }) => [id, title, text].join(' | ')),
  ...faults.map((fault) => fault.replace(/ spec\/.*:/, ' ')),
];
const lines = (...texts) => texts.join('\n');

test('openspec takes scenarios in, and stops at the next heading of its level', async () => {
  const source = lines(
    '### Requirement: Use the user’s `--key`',
    'One.',
    '#### Scenario: Lost',
    '- **WHEN** x',
    '### Notes',
    'Prose.',
    '### requirement: Lower',
  );
  expect(summary(await loadFiles({ 'spec/log in/spec.md': source }, 'openspec'))).toEqual([
    'log-in.use-the-users-key | Use the user’s --key | One. Scenario: Lost WHEN x',
    'error malformed-marker 7',
  ]);
});

describe('spec-kit', () => {
  test('reads labels inside and after the bold, and items inside items', async () => {
    const source = lines(
      '- **FR-001:** One.',
      '- **FR-002a (Size)**: Two.',
      '  - **FR-002b** (Time): Three.',
      '1. [ ] **NFR-3** — Four.',
      '- **FR-UI-04**：Five.',
      '- **SC-001**: Users like it.',
    );
    expect(summary(await loadMarkdown(source, 'spec-kit'))).toEqual([
      'spec.FR-001 |  | One.',
      'spec.FR-002a | Size | Two.',
      'spec.FR-002b | Time | Three.',
      'spec.NFR-3 |  | [ ] Four.\n',
      'spec.FR-UI-04 |  | Five.',
    ]);
  });

  test('only warns of mentions and withdrawn items, but refuses two statements with one number', async () => {
    const source = lines(
      '- **FR-1**: see story 2',
      '- **FR-1**: It MUST go.',
      '- **FR-1 to FR-4**: tested',
      '- ~~**FR-2**: It MUST stay.~~',
      '- **FR-1**: It MUST stop.',
    );
    expect(summary(await loadMarkdown(source, 'spec-kit'))).toEqual([
      'spec.FR-1 |  | It MUST go.',
      'warning possible-marker 1',
      'warning possible-marker 3',
      'warning possible-marker 4',
      'error duplicate-id 5',
    ]);
  });
});

test('spec-kit reads decorated numbers, and tells of those that it cannot', async () => {
  const source = lines(
    '- **[FR-1]**: One.', '- **FR\u20112**. Two.', '- <a id="x"></a>**FR-3**: Three.', '- ✅ **FR-4**: Four.',
    '- **FR5**: Five.', '- **FR-1** and **FR-2** MUST both hold.', '- **FR-3**: tested by hand', '- **FR-3**: It must go.',
  ); // prettier-ignore
  const { requirements, faults } = await loadMarkdown(source, 'spec-kit');
  expect(requirements.map(({ id, text }) => `${id} ${text}`)).toEqual([
    'spec.FR-1 One.',
    'spec.FR-2 Two.',
    'spec.FR-3 Three.',
  ]);
  expect(faults).toEqual([
    ...[4, 5, 7].map((line) => `warning possible-marker spec/a.md:${line}`),
    'error duplicate-id spec/a.md:8',
  ]);
});

describe('oft', () => {
  test('reads several bare mentions, and is not switched off by an example', async () => {
    const source = lines(
      'Write `<!-- oft:off -->`, as in:', '', '```', '<!-- oft:off -->', '```', '', '`req~a~1`', 'One.', '', '`req~b~1`', 'Two.', '',
      '`dsn~c~1`', '', 'Covers:', '`req~a~1`', '`req~b~1`', '', '`dsn~d~1`', 'Four.',
    ); // prettier-ignore
    const { ids, requirements, faults } = await loadMarkdown(source, 'oft');
    expect([ids, requirements[2].refines, faults]).toEqual([
      ['req.a', 'req.b', 'dsn.c', 'dsn.d'],
      ['req.a', 'req.b'],
      [],
    ]);
  });

  test.each(['## `req~a~1`', '**`req~a~1`**', '> `req~a~1`', '`req~a~1` (draft)', '<a id="a"></a>`req~a~1`'])(
    'warns of %s',
    async (line) => expect(summary(await loadMarkdown(line, 'oft'))).toEqual(['warning possible-marker 1']),
  );

  test('reads titles, Covers and Tags, and honours oft:off', async () => {
    const source = lines(
      '<head><title>Spec</title></head>', '', '## Pay', '`feat~pay~1` <a id="pay"></a>', '', 'One.', '',
      'Card', '----', '`req~pay.card~2`', 'Two.', '', 'Covers:', '', '* [feat~pay~1](#pay)', '* `feat~elsewhere~1`', '',
      'Depends:', '`dsn~reader~1`', '', 'Tags: money, web', '', 'dsn~reader~1', '', 'Covers:', '`req~pay.card~2`', '',
      '## Example', '<!-- oft:off -->', '`req~example~1`', '<!-- oft:on -->',
    ); // prettier-ignore
    const { requirements, faults } = await loadMarkdown(source, 'oft');
    expect(requirements).toMatchObject([
      { id: 'feat.pay', title: 'Pay', text: 'One.', line: 4 },
      { id: 'req.pay.card', title: 'Card', refines: ['feat.pay'], tags: ['money', 'web'] },
      { id: 'dsn.reader', title: '', refines: ['req.pay.card'] },
    ]);
    expect(faults).toEqual(['warning unknown-parent spec/a.md:10']);
  });

  test('reports an item without a revision', async () => {
    expect(summary(await loadMarkdown('`req~pay~`\n\nOne.', 'oft'))).toEqual(['error malformed-marker 1']);
  });
});

describe('heading', () => {
  test('reads numbers and codes, and passes over other headings', async () => {
    const headings = [
      'Requirement 1.1',
      'Conditional Requirement 1.2',
      'Requirement 3: Pay',
      '4.1 REQ-12: Ship',
      'SRS-007 Pack',
      'Requirements',
      'Requirement levels',
      'Condition 1.3',
      'SHA-256',
      'requirement 9',
    ];
    expect(summary(await loadMarkdown(headings.map((words) => `## ${words}\nOne.\n`).join(''), 'heading'))).toEqual([
      '1.1 |  | One.',
      '1.2 |  | One.',
      '3 | Pay | One.',
      'REQ-12 | Ship | One.',
      'SRS-007 | Pack | One.',
      'error malformed-marker 19',
    ]);
  });

  test('reads the forms that only a requirement has, and no name of a standard', async () => {
    const headings = [
      'Requirement #8',
      'REQ15: A',
      'FR1: B',
      'REQ-PAY-CARD: C',
      'UTF-8: D',
      'V2: E',
      'Requirement ID: 9',
    ];
    const { ids, faults } = await loadMarkdown(headings.map((words) => `## ${words}\nOne.\n`).join(''), 'heading');
    expect([ids, faults]).toEqual([['8', 'REQ15', 'FR1', 'REQ-PAY-CARD'], ['warning possible-marker spec/a.md:13']]);
  });

  test('can put the folder into the ID', async () => {
    const files = { 'spec/pay/a.md': '## Requirement 1\nOne.', 'spec/ship/a.md': '## Requirement 1\nTwo.' };
    expect((await loadFiles(files, 'heading:folder')).ids).toEqual(['pay.1', 'ship.1']);
  });
});

test('table tells IDs from bold words, and warns of a row that nearly has one', async () => {
  const cells = [
    '**1.1.1**',
    '<a id="x"></a>**V2**',
    '**pay.card**',
    '**Total**',
    '**Node.js**',
    '**N/A**',
    '1.1.2',
    '**1.1.3** new',
    '**2024-01-02**',
    '**SHA-256**',
  ];
  const source = lines('| # | Text |', '|---|---|', ...cells.map((cell) => `| ${cell} | One.<br>Two. |`));
  expect(summary(await loadMarkdown(source, 'table'))).toEqual([
    '1.1.1 |  | One. Two.',
    'V2 |  | One. Two.',
    'pay.card |  | One. Two.',
    'warning possible-marker 9',
    'warning possible-marker 10',
  ]);
});

test('anchor reads blocks, cells, definitions and spans, and reports a span left open', async () => {
  const source = lines(
    '[[norm:all]]', 'So [#norm:part]#one', 'two#, and [#other]#three#. See <<norm:cell>>.', '',
    '[[norm:table]]', '.Sizes', '|===', '|4 |[[norm:cell]] Four.', '|===', '',
    '[[norm:term]]Term:: Five.', '', 'NOTE: [#norm:note]#Six.#', '', '[#norm:open]#Seven.',
  ); // prettier-ignore
  expect(summary(await loadAsciidoc(source, 'anchor:norm:'))).toEqual([
    'norm:all |  | So one two, and three. See norm:cell.',
    'norm:part |  | one two',
    'norm:table | Sizes | \n| 4 | |',
    'norm:cell |  | Four.',
    'norm:term | Term | Five.',
    'norm:note |  | Six.',
    'error malformed-marker 15',
  ]);
});

test('anchor keeps double underscores', async () => {
  const loaded = await loadAsciidoc(
    '[#norm:a__b]#One# and [#norm:c__d]#two#.\n\n[#norm:e]#Three.# <<norm:e ,See>>',
    'anchor:norm:',
  );
  expect([loaded.ids, loaded.faults]).toEqual([['norm:a__b', 'norm:c__d', 'norm:e'], []]);
});

test('a tracey marker with another prefix is reported', async () => {
  expect(summary(await loadMarkdown('h2[stream.id]\nIt MUST be odd.'))).toEqual(['warning possible-marker 1']);
});

test('anchor only warns of an example in a literal paragraph', async () => {
  expect(summary(await loadAsciidoc('Write:\n\n  [#norm:a]#One#', 'anchor:norm:'))).toEqual([
    'warning possible-marker 3',
  ]);
});

describe('ogc', () => {
  test('keeps the anchor and title of a class, and a requirement that only mentions a type', async () => {
    const source = lines(
      '[[core]]', '.Core', '[requirement,type=class,label="/req/a"]', 'All.', '',
      '[requirement,id=own,type=test]', 'See <<core>>.', '',
      '[requirement,label="/req/a/field"]', '====', 'type:: class', '====',
    ); // prettier-ignore
    const { ids, faults, html } = await loadAsciidoc(source, 'ogc');
    expect([ids, faults]).toEqual([['own', 'req/a/field'], []]);
    expect(html()).toContain('>Core<');
  });

  test('passes over classes and tests that a type tells, but not over what they hold', async () => {
    const source = lines(
      '[requirement,type="class",label="/req/a"]', '====', '[requirement,label="A-1"]', '=====', 'One.', '=====', '====', '',
      '[requirement]', '====', '[%metadata]', 'type:: verification', 'label:: /conf/a/one', '====', '',
      '[requirement,label="/req/a/two"]', '====', '[requirement]', '=====', 'Two.', '=====', '====', '',
      '[requirement]', '====', '[%metadata]', 'identifier::/req/a/three', '====',
    ); // prettier-ignore
    const { ids, requirements, faults } = await loadAsciidoc(source, 'ogc');
    expect([ids, requirements[1].text, faults]).toEqual([['A-1', 'req/a/two', 'req/a/three'], 'Two.', []]);
  });

  test('tells requirements from their parts, classes and tests', async () => {
    const source = lines(
      '[requirements_class]', '====', '[requirement,label="/req/a/one"]', '=====', '=====', '====', '',
      '[[req_one]]', '[requirement,type="general",label="/req/a/one"]', '====', '[requirement,label="A"]', '=====', 'One.', '=====', '====', '',
      '[requirement]', '====', '[%metadata]', 'identifier:: /req/a/two--b__c__d', 'title:: Second', 'part:: Two.', '====', '',
      '[abstract_test]', '====', '[%metadata]', 'identifier:: /conf/a/one', '====', '',
      '[requirement,id="/req/a/three"]', 'Three, after <<req_one>> and xref:/req/a/one[].',
    ); // prettier-ignore
    const loaded = await loadAsciidoc(source, 'ogc');
    expect(summary(loaded)).toEqual([
      'req/a/one |  | One.',
      'req/a/two--b__c__d | Second | part Two.',
      'req/a/three |  | Three, after req_one and /req/a/one.',
    ]);
    expect(loaded.requirements.map(({ line }) => line)).toEqual([9, 20, 31]);
  });

  test('names the convention that reads the older tables', async () => {
    const { diagnostics } = await loadAsciidoc('|===\n^|*Requirement 1* |*/req/a/b*\n^|A |One.\n|===', 'ogc');
    expect(diagnostics[0]).toMatchObject({ line: 2, hint: expect.stringContaining('ogc:tables') });
  });
});

test('a misspelt convention is refused with the nearest', async () => {
  const { diagnostics } = await loadMarkdown('r[a]\nOne.', 'speckit', 'anchor');
  expect(diagnostics).toMatchObject([
    { code: 'unknown-convention', hint: expect.stringContaining('spec-kit') },
    { code: 'unknown-convention', message: expect.stringContaining('prefix') },
  ]);
});

test('a fence that is never closed hides no requirement without a word', async () => {
  const source = lines('## REQ-1: One', 'It MUST go.', '## Example', '```', 'x', '', '## REQ-2: Two', 'It MUST stop.');
  const { ids, faults } = await loadMarkdown(source, 'heading');
  expect([ids, faults]).toEqual([['REQ-1'], ['warning requirement-left-out spec/a.md:7']]);
  const book = await loadFiles({ 'spec/a.md': '{{#include ../part.md}}', 'part.md': source }, 'heading');
  expect(book.faults).toEqual(['warning requirement-left-out part.md:7']);
});
