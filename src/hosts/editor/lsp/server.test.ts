import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { languageClient } from '../../../tooling/testing/language-client.ts';
import { project } from '../../../tooling/testing/project.ts';
import { checkFile, markdownRequirement, passingProject, stateCheck } from '../../../tooling/testing/specs.ts';

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const documentOf = (text) => TextDocument.create('', '', 0, text);

async function editing(files) {
  const made = project(files);
  const client = await languageClient(made.root, made.env);
  onTestFinished(client.leave);
  const buffers = {};
  const fileOf = (uri) => path.relative(made.root, fileURLToPath(uri)).replaceAll(path.sep, '/');
  const textAt = (file, range) => documentOf(buffers[file] ?? made.read(file)).getText(range);

  /** Types text, and gives the code and the underlined words of each diagnostic. */
  async function faults(file, text) {
    const found = await client.type(file, (buffers[file] = text));
    return found.map(({ code, range }) => `${code} ${textAt(file, range)}`);
  }

  /** Asks with the cursor just after `words`. */
  function ask(method, file, words = '', more = {}) {
    const text = buffers[file] ?? made.read(file);
    const position = documentOf(text).positionAt(text.indexOf(words) + words.length);
    const params = { textDocument: { uri: client.uriOf(file) }, position, range: { start: position, end: position } };
    return client.connection.sendRequest(`textDocument/${method}`, {
      context: { diagnostics: [] },
      ...params,
      ...more,
    });
  }

  async function rename(file, words, newName) {
    for (const [uri, edits] of Object.entries((await ask('rename', file, words, { newName })).changes)) {
      made.write({ [fileOf(uri)]: TextDocument.applyEdits(documentOf(made.read(fileOf(uri))), edits) });
    }
  }

  const run = (select, ...token) =>
    client.connection.sendRequest(
      'workspace/executeCommand',
      { command: 'upheld.runChecks', arguments: select },
      ...token,
    );
  return { ...made, ...client, faults, ask, rename, run, fileOf, textAt };
}

const adoc = (id, text = 'It MUST work.', more = '') => `[role="requirement", id="${id}"${more}]\n--\n${text}\n--\n\n`;

const FILES = {
  'upheld.yaml': "sources: ['src/**']",
  'spec/a.md': markdownRequirement('pay.card', "It MUST take a card. It MUST NOT keep the card's code."),
  'spec/book.adoc': '= Book\n\ninclude::part.adoc[]\n',
  'spec/part.adoc': adoc('pay.cash', 'It MUST take cash. See <<pay.card>>.'),
  'checks/a.check.ts': checkFile(stateCheck('pay.card')),
  'src/pay.py': '# r[impl pay.card]\n',
};

test('unsaved text in each kind of file gets diagnostics at the word, with a fix for a near miss', async () => {
  const { faults, ask, diagnostics } = await editing(FILES);
  const fixAt = async (file, words) => (await ask('codeAction', file, words))[0].title;
  const part = adoc(
    'pay.cash',
    'It MUST pay, 😀 as <<pay.crad,cards>> do.',
    ', refines="pay.card, pay.carf", ownr="x"',
  );
  expect((await faults('spec/part.adoc', part.replaceAll('\n', '\r\n'))).sort()).toEqual([
    'dead-reference pay.crad',
    'unknown-attribute ownr',
    'unknown-parent pay.carf',
  ]);
  expect(await fixAt('spec/part.adoc', 'pay.cr')).toBe('Change to "pay.card"');

  const checks = checkFile(
    `// check('in.comment', 'x')\ncheck(['pay.card', "pay.cassh"], 'x', { covers: ['take a card', 'take a cheque'] },`,
    `async (t) => { await (await t.page('a')).check('#box'); });\ncheck('pay.' + kind, 'computed', () => {});`,
  );
  expect(await faults('checks/new.check.ts', checks)).toEqual(['unknown-id pay.cassh', 'lost-quote take a cheque']);
  expect(await fixAt('checks/new.check.ts', 'pay.ca')).toBe('Change to "pay.cash"');
  const source = '# @relation(pay.card,\n#   pay.csh, role=Verifies)\n# r[verify pay.card+2, pay.crd]\n# r[impl pay.\n';
  expect(await faults('src/pay.py', source)).toEqual(['unknown-tag pay.csh', 'unknown-tag pay.crd']);

  // A requirement that is not saved yet mends another file, and a duplicate is seen at once.
  const added = FILES['spec/a.md'] + markdownRequirement('pay.cassh');
  expect(await faults('spec/a.md', added + markdownRequirement('pay.cassh'))).toEqual(['duplicate-id pay.cassh']);
  await eventually(() => diagnostics('checks/new.check.ts').map(({ code }) => code)).not.toContain('unknown-id');
});

test("a link in another document dies and revives with its target's marker", async () => {
  const { faults, diagnostics } = await editing(FILES);
  const codes = () => diagnostics('spec/part.adoc').map(({ code }) => code);
  await faults('spec/a.md', FILES['spec/a.md']);
  await faults('spec/a.md', markdownRequirement('pay.car'));
  await eventually(codes).toEqual(['dead-reference']);
  await faults('spec/a.md', markdownRequirement('pay.card'));
  await eventually(codes).toEqual([]);
});

test('it completes IDs and clauses, and leads from each mention to the others', async () => {
  const { faults, ask, connection, fileOf, textAt } = await editing(FILES);
  const placeOf = ({ uri, range }) => `${fileOf(uri)} ${textAt(fileOf(uri), range)}`;
  const uses = await ask('references', 'src/pay.py', 'pay.c', { context: { includeDeclaration: true } });
  const files = ['spec/a.md', 'spec/part.adoc', 'checks/a.check.ts', 'src/pay.py'];
  expect(uses.map(placeOf)).toEqual(files.map((file) => `${file} pay.card`));
  expect(placeOf(await ask('definition', 'spec/part.adoc', '<<pay'))).toBe('spec/a.md pay.card');
  expect(await ask('documentSymbol', 'spec/part.adoc')).toMatchObject([{ name: 'pay.cash' }]);
  const symbols = await connection.sendRequest('workspace/symbol', { query: 'CASH' });
  expect(symbols.map(({ location }) => placeOf(location))).toEqual(['spec/part.adoc pay.cash']);

  const [start] = await ask('codeAction', 'spec/part.adoc', 'id=');
  const [created, filled] = start.edit.documentChanges;
  expect([fileOf(created.uri), filled.edits[0].newText]).toEqual([
    'checks/pay.cash.check.ts',
    expect.stringContaining('missing("It MUST take cash.")'),
  ]);

  async function offered(file, typed) {
    await faults(file, `${FILES[file]}\n${typed}`);
    return (await ask('completion', file, `\n${typed}`)).items.map(({ textEdit }) => textEdit.newText);
  }
  for (const [file, typed] of [
    ['spec/a.md', 'See [it](#'],
    ['spec/a.md', ':::requirement{id="b" refines="pay.card, '],
    ['spec/part.adoc', 'See <<pay.'],
    ['spec/part.adoc', 'See xref:a.md#ca'],
    ['checks/a.check.ts', "check(['pay.card', '"],
    ['src/pay.py', '# @relation('],
    ['upheld.yaml', 'decisions: [{ id: go, requires: [pay'],
  ]) {
    expect(await offered(file, typed), typed).toEqual(['pay.card', 'pay.cash']);
  }
  expect(await offered('spec/a.md', 'Plain pay.')).toEqual([]);
  expect(await offered('checks/a.check.ts', "check('pay.card', 'b', { covers: ['")).toEqual([
    'It MUST take a card.',
    "It MUST NOT keep the card\\'s code.",
  ]);
});

test('a rename reaches every form of marker and mention, and leaves all else', async () => {
  const markers = {
    'spec/a.md': [
      ':::requirement[m1 title]{id="m1" was="m0"}\nIt MUST a.\n:::',
      'r[m2+3]\nIt MUST b.',
      ':::requirement{#m3}\nIt MUST c.\n:::',
      'r[m4]{was=old4}\nIt MUST d.',
      '| A | B |\n|---|---|\n| r[m5 was="old5"] It MUST e. | r[m6] It MUST f. |',
    ],
    'spec/b.adoc': [
      '[role="requirement", id="a1"]\nIt MUST g.',
      '[requirement#a2]\nIt MUST h.',
      '[[a3]]\n[requirement, was="old3"]\nIt MUST i.',
      '[#a4.requirement]\n== Title\n\nIt MUST j.',
    ],
  };
  const ids = ['m1', 'm2', 'm3', 'm4', 'm5', 'm6', 'a1', 'a2', 'a3', 'a4'];
  const kept = '`[x](#m1)` [y](https://example.org/#m1) m1\n\n```\n[x](#m1)\n```\n';
  const { rename, read, json, upheld } = await editing({
    'spec/a.md': markers['spec/a.md'].join('\n\n'),
    'spec/b.adoc': markers['spec/b.adoc'].join('\n\n').replaceAll('\n', '\r\n'),
    'spec/c.md': `${markdownRequirement('m1.child', 'It MUST k.', 'refines="m1"')}[m1](a.md#m1)\n\n${kept}`,
    'checks/a.check.ts': checkFile(
      `check(${JSON.stringify([...ids, 'm1.child'])}, 'm1', (t) => t.expect('m1').toBe('m1'));`,
    ),
    'src/a.c': '// @relation(m1, m1.child)\n',
    'upheld.yaml': `sources: ['src/**']\ndecisions:\n  - { id: m1, requires: [m1, 'm1.*'] }\n  - id: b\n    requires:\n      - m2\n`,
  });
  await upheld('accept');
  const renamed = ids.map((id, index) => `1.${index}0`);
  for (const [index, id] of ids.entries()) await rename('checks/a.check.ts', `"${id}`, renamed[index]);
  const { report, exitCode } = await json('check');
  expect([exitCode, report.diagnostics, report.summary.pass]).toEqual([0, [], 11]);
  expect(report.requirements.slice(0, 10).map(({ id, was }) => [id, was.at(-1)])).toEqual(
    ids.map((id, index) => [renamed[index], id]),
  );
  expect(read('spec/a.md')).toContain('[m1 title]{id="1.00" was="m0, m1"}');
  expect(read('spec/c.md')).toContain(`[m1](a.md#1.00)\n\n${kept}`);
  expect(read('src/a.c')).toBe('// @relation(1.00, m1.child)\n');
  expect(read('upheld.yaml')).toContain("{ id: m1, requires: ['1.00', 'm1.*'] }");

  await rename('src/a.c', '(1', 'm1');
  expect(read('spec/a.md')).toContain('{id="m1" was="m0, 1.00"}');
  for (const [id, why] of [
    ['1.10', 'in use'],
    ['m2', 'former ID'],
    ['a b', 'not a valid ID'],
  ]) {
    await expect(rename('src/a.c', '(m', id)).rejects.toThrow(why);
  }
});

test("it refuses to rename a standard's requirement, or one that a convention names", async () => {
  const { ask } = await editing({
    'upheld.yaml': 'conventions: [heading]\nstandards: { iso: {} }',
    'standards/iso/a.md': markdownRequirement('a'),
    'spec/a.md': '## Requirement 1.2\n\nIt MUST work.',
    'checks/a.check.ts': checkFile(stateCheck('iso:a'), stateCheck('1.2')),
  });
  await expect(ask('rename', 'checks/a.check.ts', "'1.", { newName: 'b' })).rejects.toThrow('convention');
  await expect(ask('prepareRename', 'checks/a.check.ts', "'iso")).rejects.toThrow('imported standard');
  await expect(ask('rename', 'checks/a.check.ts', "'iso", { newName: 'b' })).rejects.toThrow('imported standard');
});

test('checks run when asked, failures stand on their lines, and any edit outdates a status', async () => {
  const { ask, run, faults, write, read, diagnostics } = await editing({
    ...passingProject('a', 'b'),
    'state.json': { a: true },
  });
  const statuses = async () =>
    (await ask('codeLens', 'spec/main.md'))
      .map(({ command }) => command.title)
      .filter((title) => title !== 'Run checks');
  expect(await statuses()).toEqual(['not checked', 'not checked']);
  await run((await ask('codeLens', 'spec/main.md'))[1].command.arguments);
  expect(await statuses()).toEqual(['pass', 'not checked']);
  await run([]);
  await faults('spec/main.md', read('spec/main.md'));
  expect(await statuses()).toEqual(['pass', 'gap: failing']);
  await eventually(() => diagnostics('checks/b.check.ts')).toMatchObject([
    { range: { start: { line: 1 } }, message: 'b (new): expected true, actual undefined' },
  ]);
  await eventually(() => diagnostics('state.json')).toMatchObject([
    { code: 'check-failed', range: { start: { line: 0 } } },
  ]);
  expect((await ask('hover', 'spec/main.md', 'id="b')).contents.value).toMatch(
    /gap: failing[^]*It MUST work[^]*failed/,
  );

  write({ 'state.json': { a: false } });
  const outdated = ['out of date (was pass)', 'out of date (was gap: failing)'];
  await eventually(statuses).toEqual(outdated);
  await eventually(() => diagnostics('checks/b.check.ts')[0].message).toContain('out of date');
  expect(await faults('checks/b.check.ts', `\n${read('checks/b.check.ts')}`)).toEqual([]);
  // What ran is not what the editor shows.
  await run([]);
  expect((await statuses())[0]).toBe('out of date (was gap: failing)');
});

test('it outlives a broken config, an unknown request and a cancelled run, and ends with its client', async () => {
  const { root, connection, write, diagnostics, run, ask, leave } = await editing({
    ...passingProject('a'),
    'upheld.yaml': 'titel: [',
    'checks/slow.check.ts': checkFile(
      `check('a', 'waits', { timeout: 600_000 }, () => new Promise((end) => setTimeout(end, 600_000)));`,
    ),
  });
  await eventually(() => diagnostics('upheld.yaml')[0]?.code).toBe('config');
  expect(await run([])).toEqual({ pass: 0, partial: 0, gap: 0 });
  await expect(connection.sendRequest('upheld/unknown')).rejects.toMatchObject({ code: -32601 });
  write({ 'upheld.yaml': null });
  await eventually(() => diagnostics('upheld.yaml')).toEqual([]);

  const source = new CancellationTokenSource();
  const [replaced, cancelled] = [run([]), run([], source.token)];
  await expect(replaced).rejects.toMatchObject({ code: -32800 });
  source.cancel();
  await expect(cancelled).rejects.toMatchObject({ code: -32800 });
  expect((await ask('hover', 'spec/main.md', 'id="a')).contents.value).toContain('not checked');
  run([]).catch(() => undefined);
  await leave();
  expect(existsSync(path.join(root, 'upheld.lock'))).toBe(false);
});
