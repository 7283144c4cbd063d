import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { loadConfig } from '../../inputs/config/load-config.ts';
import { loadDocuments } from '../../inputs/documents/load-documents.ts';
import { diagnosticsOf, formatPlace } from '../../model/diagnostic.ts';
import { withScope } from '../../platform/scope.ts';
import { project } from '../../tooling/testing/project.ts';
import { importStandard } from '../import/import-standard.ts';

const label = (value) => [{ name: 'label', value }];
const statement = (prose, parts?) => ({ name: 'statement', prose, parts });
const oscal = (...controls) => ({
  catalog: {
    metadata: { title: 'Kilns', version: '2.0', 'oscal-version': '1.1.2' },
    groups: [{ id: 'kl', title: 'Firing', controls }],
  },
});
const DOOR = {
  id: 'kl-1',
  title: 'Door',
  props: [...label('KL-1'), { name: 'priority', value: 'P1' }],
  params: [
    { id: 'when', select: { 'how-many': 'one-or-more', choice: ['at once', 'after {{ insert: param, wait }} '] } },
    { id: 'wait', label: 'a duration' },
    { id: 'heat', values: ['900 °C'] },
  ],
  links: [{ href: '#kl-1.1', rel: 'related' }],
  parts: [
    statement('The kiln:', [
      { name: 'item', props: label('a.'), prose: 'Locks {{ insert: param, when }} ; and' },
      { name: 'item', props: label('b.'), prose: 'Stops at *exactly* {{ insert: param, heat }}.' },
    ]),
    { name: 'guidance', prose: 'Doors get hot.' },
  ],
  controls: [
    { id: 'kl-1.1', title: 'Latch', props: label('KL-1(1)'), parts: [statement('Fit a latch.')] },
    {
      id: 'kl-1.2',
      title: 'Bolt',
      props: [{ name: 'status', value: 'Withdrawn' }],
      parts: [statement('It MUST bolt.')],
    },
  ],
};

const assessed = (id, text, more = {}) => ({ id, text, applicability: ['level-1'], ...more });
const GEMARA = {
  'base/about.yaml': 'title: Kilns\nmetadata:\n  type: ControlCatalog\n  version: 1.10\n',
  'base/terms.yaml': '- term: Kiln\n',
  'base/doors.yaml': stringify({
    groups: [{ id: 'DO', title: 'Doors' }],
    controls: [
      {
        id: 'DO-1',
        title: 'Shut it',
        objective: 'Keep the heat in.',
        group: 'DO',
        guidelines: [{ 'reference-id': 'CODE', entries: [{ 'reference-id': '4.2' }] }],
        'assessment-requirements': [
          assessed('DO-1.1', 'It MUST shut and MUST lock.', { recommendation: 'Oil it.' }),
          assessed('DO-1.2', 'Gone.', { state: 'Retired' }),
        ],
      },
    ],
  }),
};

/** Imports `source` of a folder with these files into a new project. */
function importer(files, source = Object.keys(files)[0]) {
  const upstream = project({});
  const write = (changed) => {
    for (const [file, content] of Object.entries(changed)) {
      if (Buffer.isBuffer(content)) writeFileSync(path.join(upstream.root, file), content);
      else upstream.write({ [file]: content });
    }
  };
  write(files);
  const team = project({ 'upheld.yaml': 'title: Shop\n' });
  const address = path.join(upstream.root, source);
  const run = (request = {}) =>
    withScope(undefined, (scope) =>
      importStandard({ root: team.root, name: 'k', address, ref: undefined, ...request }, scope),
    );
  const load = async () => loadDocuments({ root: team.root }, (await loadConfig(team.root)).config);
  const refusal = (request?) => run(request).then(() => [], diagnosticsOf);
  return { upstream, team, write, run, load, refusal };
}

const outline = ({ requirements }) =>
  requirements.map(({ id, title, refines, tags, clauses }) => ({ id, title, refines, tags, clauses }));

test.each([
  ['kilns.json', `\uFEFF${JSON.stringify(oscal(DOOR), null, 2).replaceAll('\n', '\r\n')}`],
  ['kilns.yaml', stringify(oscal(DOOR))],
])('the OSCAL catalog %s keeps its parts, parents, levels and blanks', async (file, text) => {
  const { team, run, load } = importer({ [file]: text });
  expect((await run()).catalogue).toMatchObject({ format: 'OSCAL', refining: 1, withdrawn: 1, blank: 1 });
  const loaded = await load();
  expect(outline(loaded)).toEqual([
    {
      id: 'k:kl-1',
      title: 'KL-1 Door',
      refines: [],
      tags: ['priority-p1'],
      clauses: [
        'a. Locks [Selection (one or more): at once; after [Assignment: a duration]]; and',
        'b. Stops at exactly 900 °C.',
      ],
    },
    { id: 'k:kl-1.1', title: 'KL-1(1) Latch', refines: ['k:kl-1'], tags: [], clauses: ['Fit a latch.'] },
  ]);
  expect([loaded.diagnostics, loaded.unmarked]).toEqual([[], []]);
  expect(team.read('standards/k/kl.md')).toMatch(
    /Guidance:\*\* Doors get hot[^]*\(kl\.md#kl-1\.1\)[^]*kl-1\.2 Bolt.*Withdrawn/,
  );
});

test('an update names what was reworded, ignores guidance, and keeps the values of `params`', async () => {
  const { team, run, write, load } = importer({ 'kilns.json': oscal(DOOR) });
  await run();
  team.write({ 'upheld.yaml': `${team.read('upheld.yaml')}    params: { when: at once }\n` });
  write({ 'kilns.json': JSON.stringify(oscal(DOOR)).replace('get hot', 'glow').replace('a latch', 'two latches') });
  expect((await run({ address: undefined })).changes).toMatchObject([{ id: 'k:kl-1.1', kind: 'reworded' }]);
  const [door] = (await load()).requirements;
  expect([door.clauses[0], door.blanks]).toEqual(['a. Locks at once; and', undefined]);
});

test('an update that drops a parameter with a value blames the config, and not the catalogue', async () => {
  const { team, run, write, refusal } = importer({ 'kilns.json': oscal(DOOR) });
  await run();
  team.write({ 'upheld.yaml': `${team.read('upheld.yaml')}    params: { wait: a day }\n` });
  write({ 'kilns.json': JSON.stringify(oscal(DOOR)).replaceAll('wait', 'delay') });
  expect((await refusal()).map(({ message }) => message)).toEqual([
    expect.stringContaining('has no parameter "wait"'),
    expect.stringContaining('The entry for k in upheld.yaml does not fit'),
  ]);
});

test('an update says where a renumbered text went, and which requirement has another parent', async () => {
  const sheet = (...rows) => ({ 'a.csv': ['ID,Title,Text,Parent', ...rows, ''].join('\n') });
  const { team, run, write } = importer(sheet('1,A,Lock.,', '2,B,Shut.,', '4,C,Log.,', '5,D,Log.,', '7,E,Hum.,'));
  await run();
  write(sheet('1,N,Beep.,', '2,A,Lock.,', '3,B,Shut.,', '5,D,Log.,2', '8,E,Hum.,'));
  team.write({ 'checks/hum.check.ts': "// 'k:7'" });
  const { stdout } = await team.upheld('import', 'k');
  expect(stdout.match(/(?<=^ {2})k:.*/gm).map((line) => line.replace(/, so .*/, ')'))).toEqual([
    'k:1 (its text is now k:2)',
    'k:2 (its text is now k:3)',
    'k:4',
    'k:7 (its text is now k:8)',
    'k:3',
    'k:8',
    'k:5',
  ]);
  expect(stdout).toContain('+ D, child of k:2');
  expect(stdout).not.toContain('delete the checks');
});

test('each labelled line of a cell is a clause, and no cell of a heading or a note is lost', async () => {
  const { team, run, load } = importer({
    'a.csv': [
      'ID,Type,Heading,Name,Text,Remark',
      '1,Heading,,Hatches,Doors,Since 1990',
      '2,Information,,Background,They get hot.,See the plan',
      '3,,Safety,Lock,"It shall:\na. lock\n(b) beep\n3) glow\n- hum",\n',
    ].join('\n'),
  });
  await run();
  expect((await load()).requirements[0].clauses).toEqual(['a. lock', '(b) beep', '3) glow', 'hum']);
  expect(team.read('standards/k/requirements.md')).toMatch(
    /## Doors.*Hatches.*Since 1990.*get hot.*Background.*See the plan.*\[Lock\].*Safety/s,
  );
});

test('a Gemara catalog is found in a repository, and an update takes its new files', async () => {
  const { upstream, team, run, write, load } = importer({ ...GEMARA, 'LICENSE.md': 'Free.' }, '.');
  const commit = upstream.commit();
  expect(await run()).toMatchObject({ commit, catalogue: { files: ['base/*.{yaml,yml}'] }, diagnostics: [] });
  expect(outline(await load())).toEqual([
    { id: 'k:DO-1', title: 'Shut it', refines: [], tags: [], clauses: [] },
    { id: 'k:DO-1.1', title: '', refines: ['k:DO-1'], tags: ['level-1'], clauses: ['It MUST shut', 'and MUST lock.'] },
  ]);
  expect(team.read('standards/k/index.md')).toContain('**Version:** 1.10');
  expect(team.read('standards/k/do.md')).toMatch(/Oil it[^]*DO-1\.2.*Retired[^]*CODE: 4\.2/);
  write({ 'base/vents.yaml': GEMARA['base/doors.yaml'].replaceAll('DO', 'VE') });
  upstream.commit();
  expect((await run({ address: undefined })).changes.map(({ id }) => id)).toEqual(['k:VE-1', 'k:VE-1.1']);
});

const SHEET = [
  ['ID', 'Name', 'Primary Text', 'Level', 'Parent', 'Why'],
  ['K 1(a)', 'Door', '"It shall lock; it’s hot.\r\nIt shall log:\n- heat\n- time"', '1', '', 'Burns'],
  ['K-2', '', '"It shall say ""shut""."', '2', 'K 1(a)'],
  ['', '', '', '', '', ''],
];
const sheet = (separator) => SHEET.map((row) => `${row.join(separator)}\r\n`).join('');

test.each([
  ['CSV UTF-8', `\uFEFF${sheet(',')}`, []],
  ['semicolons in the code page of Windows', Buffer.from(sheet(';').replace('’', '\x92'), 'latin1'), ['not-utf8']],
  ['Unicode text', Buffer.from(`\uFEFF${sheet('\t')}`, 'utf16le'), []],
  ['a title above the header', `Kiln rules;;;;;\r\n${sheet(';')}`, []],
  ['a stated separator', `sep=|\n${sheet('|')}`, []],
])('a sheet that Excel saved with %s reads the same', async (_, content, warnings) => {
  const { run, load } = importer({ 'kilns.csv': content });
  expect((await run()).diagnostics.map(({ code }) => code)).toEqual([...warnings, 'no-licence']);
  expect(outline(await load())).toEqual([
    {
      id: 'k:K-1.a',
      title: 'Door',
      refines: [],
      tags: ['level-1'],
      clauses: ['It shall lock; it’s hot.', 'heat', 'time'],
    },
    { id: 'k:K-2', title: '', refines: ['k:K-1.a'], tags: ['level-2'], clauses: ['It shall say "shut".'] },
  ]);
});

test('the headings of a DOORS export are no requirements, and --column is kept for updates', async () => {
  const doors = importer({ 'a.csv': 'Object Identifier,Object Heading,Object Text\nK1,Doors,\nK2,,It shall lock.\n' });
  expect((await doors.run()).requirements).toBe(1);
  expect(doors.team.read('standards/k/requirements.md')).toContain('## Doors');

  const { team, run, refusal } = importer({ 'a.csv': 'Nr,Wortlaut,Teil\n1,Es muss schließen.,Tür\n' });
  expect((await refusal())[0].hint).toContain('Nr, Wortlaut, Teil. Add --column id=HEADER --column text=HEADER');
  await run({ columns: ['id=Nr', 'text=Wortlaut', 'section=Teil'] });
  expect(team.read('standards/k/requirements.md')).toContain('## Tür');
  expect(await run({ address: undefined })).toMatchObject({ requirements: 1, changes: [] });
});

const DOORS = GEMARA['base/doors.yaml'];
const PRETTY = JSON.stringify(oscal(DOOR), null, 1);

// prettier-ignore
test.each([
  ['JSON that is cut short', 'a.json', PRETTY.split('\n').slice(0, 9).join('\n'), 'a.json:9', 'not valid JSON'],
  ['YAML that is cut at a line', 'a.yaml', DOORS.slice(0, DOORS.indexOf('        applicability')), 'a.yaml:14', 'DO-1.1 has no applicability'],
  ['YAML that is cut in a text', 'a.yaml', `${DOORS}        recommendation: |\n          Oil the hin`, 'a.yaml:25', 'in the middle of a sentence'],
  ['a sheet that is cut in a cell', 'a.csv', 'ID,Text\n1,One.\n2,"It sh', 'a.csv:3', 'quote'],
  ['a sheet that is cut in a row', 'a.csv', 'ID,Text,Level\n1,One.,1\n2,It sh', 'a.csv:3', '2 of 3 cells'],
  ['an ID twice in YAML', 'a.yaml', DOORS.replace('DO-1.2', 'DO-1.1'), 'a.yaml:19', 'already used at a.yaml:14'],
  ['an ID twice in JSON', 'a.json', '{"catalog":{"metadata":{"title":"K"},"controls":[\n{"id":"a","title":"A"},\n{"id":"a","title":"B"}]}}', 'a.json:3', 'already used at a.json:2'],
  ['an ID twice in a sheet', 'a.csv', 'ID,Text\n1.1,One.\n1.1,Ten.\n', 'a.csv:3', 'Excel turns 1.10 into 1.1'],
  ['a row with no ID', 'a.csv', 'ID,Text\n1,One.\n,It MUST go.\n', 'a.csv:3', 'no ID'],
  ['two columns for the text', 'a.csv', 'ID,Requirement,Description\n1,Door,It shall lock.\n', 'a.csv:1', '--column text=Description'],
  ['an OSCAL profile', 'a.json', '{\n"profile": {}}', 'a.json:2', 'Resolve it'],
  ['another OSCAL model', 'a.yaml', 'component-definition: {}\n', 'a.yaml:1', 'OSCAL component-definition'],
  ['another Gemara type', 'a.yaml', 'metadata:\n  type: Policy\n', 'a.yaml:2', 'a Policy'],
  ['other data', 'a.json', '[1]', 'a.json:1', 'not a kind of catalogue'],
  ['a workbook', 'a.xlsx', 'PK', 'a.xlsx', 'CSV UTF-8'],
  ['a text for a list', 'a.json', '{"catalog":{"metadata":{"title":"K"},\n"groups":"all"}}', 'a.json:2', 'a list in "groups"'],
  ['a group inside itself', 'a.yaml', 'catalog:\n  metadata: { title: K }\n  groups: &all\n    - { title: A, groups: *all }\n', 'a.yaml:4', 'too often'],
])('%s is refused at its place', async (_, file, content, place, words) => {
  const { team, refusal } = importer({ [file]: content });
  const [fault] = await refusal();
  expect([formatPlace(fault), `${fault.message} ${fault.hint}`]).toEqual([place, expect.stringContaining(words)]);
  expect([team.read('upheld.yaml'), existsSync(path.join(team.root, 'standards'))]).toEqual(['title: Shop\n', false]);
});

// prettier-ignore
const SIGNS = [
  'r[x]', ':::', ':::requirement{id="x"}', '::::', '{{#include index.md}}', '{{< x >}}', '{% x %}', '{#x}', '<script>x()</script>',
  '<!--', '[x](javascript:x)', '![x](x.png)', '[^x]', '$x$', '$$', '~~x~~', '```', '`', '# ', '> [!NOTE]', '!!! note', '---', '| x |',
  '&amp;', '*', '_', '\\', ']', '[', '"', ' ', '\n', '\n\n', '    ', 'x', '1. ', 'https://kiln.example/a_b',
];
const TEXTS = fc
  .sample(fc.array(fc.constantFrom(...SIGNS), { minLength: 1, maxLength: 6 }), {
    seed: 31,
    numRuns: 100,
  })
  .map((signs) => `${signs.join('')} end`);
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

test.each([
  ['a.csv', `ID,Title,Text,Notes\n${TEXTS.map((text, at) => `c${at}${`,${quoted(text)}`.repeat(3)}\n`).join('')}`],
  [
    'a.json',
    oscal(
      ...TEXTS.map((text, at) => ({
        id: `c${at}`,
        title: text,
        parts: [statement(text), { name: 'guidance', prose: text }],
      })),
    ),
  ],
])('no text of %s becomes a marker, an include or a script', async (file, content) => {
  const { run, load } = importer({ [file]: content });
  await run();
  const { requirements, documents, diagnostics } = await load();
  expect(diagnostics).toEqual([]);
  expect(requirements.map(({ id }) => id)).toEqual(TEXTS.map((_, at) => `k:c${at}`));
  expect(requirements.map(({ text }) => text).filter((text) => !text.includes('end'))).toEqual([]);
  expect(documents.flatMap(({ includes, assets }) => [...includes, ...assets])).toEqual([]);
  expect(JSON.stringify(documents.map(({ body }) => body))).not.toMatch(/<script|<img|href=\\"javascript/);
  if (file !== 'a.csv') return;
  expect(requirements.map(({ title }) => title)).toEqual(TEXTS.map((text) => text.replace(/\s+/g, ' ').trim()));
  const bare = (text) => text.replace(/^\s*[-*] /gm, '').replace(/\s/g, '');
  expect(requirements.map(({ text }) => text.replace(/\s/g, ''))).toEqual(TEXTS.map(bare));
});

const corpora = process.env.UPHELD_CORPORA ?? '';

test.skipIf(!corpora).each([
  ['osps', 41 + 64],
  ['oscal/basic-catalog.json', 4],
  ['oscal/privacy-baseline.json', 102],
])('the public catalogue %s has %i requirements', async (source, requirements) => {
  const { team, run } = importer({ 'unused.txt': '' });
  expect(await run({ address: path.join(corpora, source) })).toMatchObject({ requirements, diagnostics: [] });
  const pages = readdirSync(path.join(team.root, 'standards/k')).map((file) => team.read(`standards/k/${file}`));
  expect(pages.join('')).not.toContain('insert: param');
});
