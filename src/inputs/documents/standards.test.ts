import { describe, expect, test } from 'vitest';
import { loadAsciidoc, loadMarkdown, specProject } from '../../tooling/testing/documents.ts';

const standard = (folder, more = {}) => ({ folder, spec: ['**/*.md'], conventions: [], line: 3, ...more });
const rows = ({ requirements }) =>
  requirements.map(({ id, line, title, text, tags }) => [id, line, title, text, ...tags].join(' | '));

describe('a standard', () => {
  const text = 'r[1 was="0"]\nIt MUST obey [two](b.md#2).\n\nr[3 refines="1"]\nSee [it](#1).';

  test.each(['standards/web', 'node_modules/@acme/web', 'spec/vendor', './docs/web/'])(
    'in %s has its own IDs and pages',
    async (folder) => {
      const files = {
        [`${folder}/README.md`]: text,
        [`${folder}/b.md`]: 'r[2]\nTwo.',
        'spec/a.md': 'r[1 refines="web:1"]\nAs [it](#web:2) says.',
      };
      const { requirements, faults, documents } = await specProject(files).loadWith({
        standards: { web: standard(folder) },
      });
      expect(requirements).toMatchObject([
        { id: '1', refines: ['web:1'], references: ['web:2'] },
        { id: 'web:1', standard: 'web', was: ['web:0'], references: ['web:2'], url: 'standards/web/#web:1' },
        { id: 'web:3', refines: ['web:1'], references: ['web:1'] },
        { id: 'web:2', url: 'standards/web/b/#web:2' },
      ]);
      expect([faults, documents.length]).toEqual([[], 3]);
    },
  );

  test('needs no spec beside it, but one that gives nothing is an error at its line', async () => {
    const { loadWith } = specProject({ 'one/a.md': 'r[a]\nOne.', 'none/a.md': 'Prose.' });
    expect((await loadWith({ standards: { one: standard('one') } })).diagnostics).toEqual([]);
    const { faults } = await loadWith({ standards: { a: standard('none'), b: standard('gone'), c: standard('..') } });
    expect(faults.sort()).toEqual(
      ['empty-standard', 'empty-standard', 'outside-root'].map((code) => `error ${code} upheld.yaml:3`),
    );
  });
});

test('IDs that differ only in case are two, with a warning', async () => {
  const loaded = await loadMarkdown('r[max]\nOne.\n\nr[MAX]\nTwo.');
  expect(loaded).toMatchObject({ ids: ['max', 'MAX'], faults: ['warning case-only-id spec/a.md:4'] });
});

test('MDX with markers that no pattern names is a warning', async () => {
  const { load } = specProject({
    'spec/a.md': 'r[a]\nOne.',
    'spec/b.mdx': '# B\n\nr[b]\nTwo.',
    'spec/c.mdx': 'Prose.',
  });
  expect((await load()).faults).toEqual(['warning unread-file spec/b.mdx:3']);
});

describe('columns', () => {
  const source =
    '| # | Description | Level | Note |\n|---|---|---|---|\n| **1.1.1** | Verify one. | 1 | Old |\n| 1.1.2 | Verify two. | 2, 3 | |';

  test('give the text and the tags, and other cells stay on the page', async () => {
    const loaded = await loadMarkdown(source, { table: { text: 'description', tags: ['Level'] } });
    expect(rows(loaded)).toEqual([
      '1.1.1 | 3 |  | Verify one. | level-1',
      '1.1.2 | 4 |  | Verify two. | level-2 | level-3',
    ]);
    expect([loaded.faults, loaded.html()]).toEqual([[], expect.stringContaining('>Old</td>')]);
  });

  test('may give the ID and the title, also under a cell that spans rows', async () => {
    const table =
      '[cols=4]\n|===\n|Area |Key |Name |Text\n.2+|Net |7 |Up |One.\n|8 |Down |Two.\n|Net |no id |Off |Three.\n|===';
    const loaded = await loadAsciidoc(table, { table: { id: 'Key', title: 'Name', text: 'Text', tags: ['Area'] } });
    expect(rows(loaded)).toEqual(['7 | 4 | Up | One. | area-net', '8 | 5 | Down | Two. | area-net']);
    expect(loaded.faults).toEqual(['warning possible-marker spec/a.adoc:6']);
  });

  test('that no table has are named with their line and the nearest', async () => {
    const { diagnostics } = await loadMarkdown(source, { table: { text: 'Descripton' }, line: 7 });
    expect(diagnostics.filter(({ code }) => code === 'unknown-column')).toMatchObject([
      { severity: 'error', file: 'upheld.yaml', line: 7, hint: 'Did you mean "Description"?' },
    ]);
  });
});

// prettier-ignore
test.each([
  ['section', '^UID: (\\S+)', '## Start\n\n**UID**: S-1\n\nOne.\n\n## Notes\n\nProse.', 'S-1 | 3 | Start | One.'],
  ['section', '\\*\\*UID\\*\\*: (\\S+)', '## Start\n\n**UID**: S-1\nOne.', 'S-1 | 3 | Start | One.'],
  ['paragraph', '^UID: (\\S+)', '**UID**: S-1\n\nOne.\n\nProse.', 'S-1 | 1 |  | One.'],
  ['paragraph', '\\[(S-\\d+)\\]', 'Prose.\n\nOne [S-1].', 'S-1 | 3 |  | One [S-1].'],
  ['heading', '^Rule (\\d+)', 'Prose.\n\n## Rule 4: Start\n\nOne.', '4 | 3 | Start | One.'],
  ['item', '^\\((R\\d+)\\)', '* Prose.\n* (R1) One.', 'R1 | 2 |  | One.'],
])('a pattern finds a %s by %s, in both formats', async (place, pattern, source, row) => {
  for (const load of [loadMarkdown, loadAsciidoc]) {
    const loaded = await load(source, { pattern, in: place });
    expect([rows(loaded), loaded.faults]).toEqual([[row], []]);
  }
});

test('a pattern finds a row, and tells of a marker that gave nothing', async () => {
  const loaded = await loadMarkdown('| ID | Text |\n|---|---|\n| R1 | One. |\n\nR2 is prose.', {
    pattern: '^(R\\d+)',
    in: 'row',
  });
  expect([rows(loaded), loaded.faults]).toEqual([['R1 | 3 |  | One.'], ['warning possible-marker spec/a.md:5']]);
});

describe('clauses', () => {
  const { two, titled, plain, weak } = {
    two: 'r[a]\nThe client MUST sign, and the server MUST NOT replay. Fine.',
    titled: 'r[b]\n## It MUST be small\n\nIt MUST be quick.',
    plain: 'r[c]\nVerify that it locks. It should log.',
    weak: 'r[d]\nIt SHOULD wait, and MAY stop.\n\nr[e]\nIt MAY show `MUST go`.',
  };
  const load = async (clauses) =>
    (await specProject({ 'spec/a.md': [two, titled, plain, weak].join('\n\n') }).loadWith({ clauses })).requirements;

  test('are sentences with a keyword, and the finer ones are kept for a warning', async () => {
    const [unset, finest] = [await load(), await load({ split: 'keyword' })];
    expect(unset.map(({ clauses }) => clauses.length)).toEqual([1, 1, 0, 0, 0]);
    expect(unset.map(({ finerClauses }) => finerClauses)).toEqual(finest.map(({ clauses }) => clauses));
    expect(unset.map(({ hash }) => hash)).toEqual(finest.map(({ hash }) => hash));
    expect(unset.map(({ level }) => level)).toEqual([undefined, undefined, undefined, 'should', 'may']);
    expect(finest.slice(0, 3).map(({ clauses }) => clauses)).toEqual([
      ['The client MUST sign,', 'and the server MUST NOT replay.'],
      ['It MUST be small', 'It MUST be quick.'],
      ['Verify that it locks.', 'It should log.'],
    ]);
  });

  test('take more keywords', async () => {
    const [first, , third] = await load({ keywords: ['should'] });
    expect(first.clauses).toEqual(['The client MUST sign, and the server MUST NOT replay.']);
    expect(third).toMatchObject({ clauses: ['It should log.'], level: 'should' });
  });
});

test('what a convention would find in a false conditional is a warning', async () => {
  const loaded = await loadAsciidoc('* [[R-a]] One.\nifdef::x[]\n* [[R-b]] Two.\nendif::[]', 'anchor:R-');
  expect(loaded).toMatchObject({ ids: ['R-a'], faults: ['warning requirement-left-out spec/a.adoc:3'] });
});

describe('a table loses nothing without a word', () => {
  const columns = { table: { id: 'ID', text: 'Text', tags: ['Level'] } };
  const start = '| ID | Text | Level |\n|---|---|---|\n| A-1 | One. | 1 |\n';

  test.each([
    ['a bar in code', '| A-2 | It MUST take `a|b`. | 1 |', 'lost-markup spec/a.md:4'],
    ['a row with no text', '| A-2 | | 1 |', 'possible-marker spec/a.md:4'],
    ['a row after a blank line', '\n| A-2 | Two. | 1 |', 'possible-marker spec/a.md:5'],
    ['another header', '\n| Ref | Text | Level |\n|-|-|-|\n| A-2 | Two. | 1 |', 'unknown-column spec/a.md:7'],
    ['no header', '\n| A-2 | It MUST go. | 1 |\n|-|-|-|', 'unknown-column spec/a.md:5'],
  ])('for %s', async (_, rest, fault) => {
    expect((await loadMarkdown(start + rest, columns)).faults).toEqual([`warning ${fault}`]);
  });

  test('but a row that heads a group, an empty cell too many and a table of other things are no loss', async () => {
    const rest = '| B | | |\n| B-1 | Two. | 1 | |\n\n| Code | Meaning |\n|-|-|\n| E-1 | Full. |';
    expect(await loadMarkdown(start + rest, columns)).toMatchObject({ ids: ['A-1', 'B-1'], faults: [] });
  });

  test.each([columns, 'table'])('for an ID that spans rows', async (convention) => {
    const source = '|===\n|ID |Text |Level\n\n.2+|*A-1* |One. |1\n|Two. |1\n|===';
    expect((await loadAsciidoc(source, convention)).faults).toEqual(['warning cut-requirement spec/a.adoc:4']);
  });

  test('an anchored paragraph that ends in a colon takes its list, as an item does', async () => {
    const loaded = await loadAsciidoc('[[R-a]]\nIt MUST:\n\n* go\n\n== B\n\n* [[R-b]] It MUST:\n** go', 'anchor:R-');
    expect(loaded).toMatchObject({ ids: ['R-a', 'R-b'], faults: [] });
    expect(loaded.requirements.map(({ text }) => text)).toEqual(Array(2).fill(expect.stringMatching(/MUST:[^]*go/)));
  });

  test('and a row keeps its line beside a cell with a style', async () => {
    const loaded = await loadAsciidoc('|===\n|ID |Text |Level\n\n|A-1 a|One. |1\n|===', columns);
    expect(rows(loaded)).toEqual(['A-1 | 4 |  | One. | level-1']);
  });
});

test('a tick is one tag in any style, and a cross or an empty box is none', async () => {
  const body = ['✓', '✔\ufe0f', '❌\ufe0f', '✖', '☐'].map((sign, at) => `| **1.${at}** | One. | ${sign} |`);
  const source = ['| # | Text | L1 |', '|-|-|-|', ...body].join('\n');
  const { requirements } = await loadMarkdown(source, { table: { text: 'Text', tags: ['L1'] } });
  expect(requirements.map(({ tags }) => tags)).toEqual([['l1'], ['l1'], [], [], []]);
});

test.each([
  ['heading', '## REQ-1: One\n\nOne.\n\n## REQ\u20112: Two\n\nTwo.'],
  ['heading', '## REQ-1: One\n\nOne.\n\n## ✅ REQ-2: Two\n\nTwo.'],
  ['table', '| # | Text |\n|-|-|\n| **A-1** | One. |\n| **A-2** | Two. |\n| **A–3** | Three. |'],
  [{ pattern: '^UID: (\\S+)', in: 'section' }, '## Start\n\n**UID**: S-1\n\n**UID**: S-2'],
  [{ pattern: '^UID: (\\S+)', in: 'section' }, '## Start\n\nUID: S-1\n## Stop\n**uid** : S-2'],
  [{ pattern: '\\[(S-\\d+)\\]', in: 'paragraph' }, '[S-1] One.\n\n[S-2] Two, as [S-1].\n\n[S-3] Three. [S-4] Four.'],
])('%j tells of a marker that it nearly takes', async (convention, source) => {
  expect((await loadMarkdown(source, convention)).faults).toEqual(['warning possible-marker spec/a.md:5']);
});

test.each([' ', '\n\n'])('the paragraph of a pattern takes the list that it introduces', async (gap) => {
  const source = `(R1)${gap}It MUST log:\n\n* who\n* when\n\nProse.\n\n(R2) It MUST say:\n\nProse.\n\n(R3) It MUST go.\n\n* Prose.`;
  for (const load of [loadMarkdown, loadAsciidoc]) {
    const { requirements } = await load(source, { pattern: '^\\((R\\d+)\\)', in: 'paragraph' });
    expect(requirements.map(({ clauses }) => clauses)).toEqual([['who', 'when'], ['It MUST say:'], ['It MUST go.']]);
  }
});
