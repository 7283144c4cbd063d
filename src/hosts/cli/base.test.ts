import { describe, expect, test } from 'vitest';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { checkFile, markdownRequirement, passingProject, stateCheck } from '../../tooling/testing/specs.ts';

const spec = (a, ...rest) => ({ 'spec/main.md': [a, markdownRequirement('b'), ...rest].join('') });
const failing = { 'state.json': { a: false, b: true } };
const waiver = (approver, expires = '2999-01-01') => ({
  'upheld.yaml': `approvers: [owner, ${approver}]\nwaivers: [{ requirement: a, by: ${approver}, reason: Pilot, expires: ${expires} }]`,
});

/** A repository whose main has accepted `a` and `b`, with a branch checked out. */
async function branch(files = {}, ...acceptFlags) {
  const repository = project({ ...passingProject('a', 'b'), 'upheld.yaml': 'approvers: [owner]', ...files });
  await repository.upheld('accept', ...acceptFlags);
  repository.commit();
  repository.git('checkout', '-qb', 'change');
  return { ...repository, review: (...args) => repository.json('check', '--base', 'main', ...args) };
}

describe.each([
  [
    'editing the lock',
    ({ write, read }) =>
      write({
        ...failing,
        'upheld.lock': read('upheld.lock').replace('check pass', 'check fail').replace('status pass', 'status gap'),
      }),
  ],
  ['deleting the lock', ({ write }) => write({ 'upheld.lock': null, 'state.json': null })],
  [
    'making the lock anew',
    async ({ write, upheld }) => {
      write({ ...failing, 'upheld.lock': null });
      await upheld('accept', '--reason', 'Fresh start');
    },
  ],
  ['deleting the check', ({ write }) => write({ 'checks/a.check.ts': null, 'upheld.lock': null })],
  [
    'deleting the requirement with its check',
    ({ write }) => write({ ...spec(''), 'checks/a.check.ts': null, 'upheld.lock': null }),
  ],
  [
    'renaming it without was',
    ({ write }) => write({ ...spec(markdownRequirement('c')), 'checks/a.check.ts': checkFile(stateCheck('c', 'a')) }),
  ],
  ['adding gap', ({ write }) => write({ ...failing, ...spec(markdownRequirement('a', undefined, 'gap="Later"')) })],
  [
    'weakening the text',
    async ({ write, upheld }) => {
      write({ ...spec(markdownRequirement('a', 'It SHOULD work.')), 'upheld.lock': null });
      await upheld('accept');
    },
  ],
  ['adding yourself to approvers', ({ write }) => write({ ...failing, ...waiver('author') })],
  ['an expired waiver', ({ write }) => write({ ...failing, ...waiver('owner', '2020-01-01') })],
  [
    'hiding the base from git archive',
    ({ write, git, commit }) => {
      git('checkout', '-q', 'main');
      write({ '.gitattributes': 'upheld.lock export-ignore\n' });
      commit();
      git('checkout', '-qB', 'change');
      write({ 'upheld.lock': null, 'state.json': null });
    },
  ],
  [
    'reusing an old reason',
    async ({ write, read, upheld, git, commit }) => {
      git('checkout', '-q', 'main');
      write(failing);
      await upheld('accept', '--reason', 'Last year');
      const excused = read('upheld.lock');
      write(passingProject('a', 'b'));
      await upheld('accept');
      commit();
      git('checkout', '-qB', 'change');
      write({ ...failing, 'upheld.lock': excused });
    },
  ],
  [
    'stretching a reason over a further fall',
    async ({ write, read, upheld }) => {
      write({
        'state.json': { b: true },
        'checks/a.check.ts': checkFile(`check('a', 'is on', (t) => t.missing('a log'));`),
      });
      await upheld('accept', '--reason', 'The log is late');
      const lock = read('upheld.lock').replace('check missing', 'check fail');
      write({ ...passingProject('a', 'b'), ...failing, 'upheld.lock': lock });
    },
  ],
])('%s', (_, attempt) => {
  test('does not get round the gate', async () => {
    const repository = await branch();
    await attempt(repository);
    repository.commit();
    const { exitCode, report } = await repository.review();
    expect([exitCode, report.gate.findings.find(({ lifted }) => !lifted).id]).toEqual([1, 'a']);
  });
});

test('every kind of change is listed, with its reason', async () => {
  const ids = ['fell', 'gone', 'old', 'text', 'weak', 'rose', 'bent', 'waived'];
  const files = passingProject(...ids);
  const state = { ...files['state.json'], b: true };
  const { write, upheld, review, commit, git } = await branch(
    {
      ...files,
      'checks/a.check.ts': checkFile(stateCheck('text', 'b').replace('is on', 'too')),
      'checks/b.check.ts': checkFile(stateCheck('weak', 'b').replace('is on', 'too')),
      'state.json': { ...state, rose: false, bent: false },
    },
    '--reason',
    'Start',
  );
  write({
    'spec/main.md': [
      ...['fell', 'rose', 'bent', 'waived', 'fresh'].map((id) => markdownRequirement(id)),
      markdownRequirement('new', undefined, 'was="old"'),
      markdownRequirement('text', 'It MUST run.'),
      markdownRequirement('weak', 'It MAY work.'),
    ].join(''),
    'checks/gone.check.ts': null,
    'checks/old.check.ts': checkFile(stateCheck('new', 'old')),
    'checks/bent.check.ts': checkFile(stateCheck('bent', 'b')),
    'state.json': { ...state, fell: false, bent: false, waived: false },
    'upheld.yaml': waiver('owner')['upheld.yaml'].replace('requirement: a', 'requirement: waived'),
  });
  expect((await review()).exitCode).toBe(1);
  await upheld('accept', '--base', 'main', '--reason', 'Agreed');
  commit();
  // What main has done since the branch left it is no part of this change.
  git('checkout', '-q', 'main');
  write({ 'spec/later.md': markdownRequirement('later') });
  await upheld('accept');
  commit();
  git('checkout', '-q', 'change');

  const { report, exitCode } = await review('--frozen');
  expect(report.changes.map(({ kind, id, reason }) => [kind, id, reason])).toEqual([
    ['waiver-added', 'waived', 'Pilot'],
    ['regressed', 'fell', 'Agreed'],
    ['regressed', 'waived', undefined],
    ['weakened', 'weak', 'Agreed'],
    ['removed', 'gone', 'Agreed'],
    ['check-edited', 'bent', 'Agreed'],
    ['config-changed', 'upheld.yaml', undefined],
    ['check-changed', 'bent', 'Agreed'],
    ['reworded', 'text', 'Agreed'],
    ['reworded', 'weak', 'Agreed'],
    ['renamed', 'new', undefined],
    ['added', 'fresh', undefined],
    ['improved', 'rose', undefined],
    ['evidence-changed', 'text', undefined],
  ]);
  expect(report.changes[8].diff.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    'same It MUST ',
    'removed work',
    'added run',
    'same .',
  ]);
  expect([exitCode, report.removed]).toEqual([
    0,
    [{ id: 'gone', was: [], date: expect.any(String), reason: 'Agreed' }],
  ]);
});

test('reasons chain over steps, and accept --base records what the lock alone cannot', async () => {
  const { write, upheld, review } = await branch();
  for (const text of ['It MUST run.', 'It MUST fly.']) {
    write(spec(markdownRequirement('a', text)));
    await upheld('accept', '--reason', text);
  }
  expect((await review()).report.gate.findings).toMatchObject([{ lifted: { reason: 'It MUST run.; It MUST fly.' } }]);
  write({ 'upheld.lock': null });
  await upheld('accept');
  expect([(await review()).exitCode, (await upheld('accept', '--base', 'main')).exitCode]).toEqual([1, 2]);
  await upheld('accept', '--base', 'main', '--reason', 'Reviewed');
  expect((await review()).exitCode).toBe(0);
});

test('fifty rewordings take one reason', async () => {
  const ids = Array.from({ length: 50 }, (_, index) => `many.${index}`);
  const many = (text) => ({ 'spec/many.md': ids.map((id) => markdownRequirement(id, text)).join('') });
  const { write, upheld, review } = await branch({
    ...many(),
    'checks/many.check.ts': checkFile(...ids.map((id) => stateCheck(id, 'a'))),
  });
  write(many('It MUST function.'));
  await upheld('accept', '--reason', 'House style');
  const { report, exitCode } = await review();
  expect([exitCode, report.changes.filter(({ reason }) => reason === 'House style').length]).toEqual([0, 50]);
});

describe('two branches', () => {
  async function diverge(ours, theirs) {
    const repository = await branch({
      'spec/main.md': '# Main\n',
      'spec/a.md': markdownRequirement('a'),
      'spec/b.md': markdownRequirement('b'),
    });
    for (const [name, files] of [
      ['change', theirs],
      ['main', ours],
    ]) {
      repository.git('checkout', '-q', name);
      repository.write(files);
      await repository.upheld('accept', '--reason', `On ${name}`);
      repository.commit();
    }
    return repository;
  }
  const reworded = (id) => ({ [`spec/${id}.md`]: markdownRequirement(id, 'It MUST run.') });

  test.each([
    ['reworded', reworded('a')],
    ['removed', { 'spec/a.md': null, 'checks/a.check.ts': null }],
    [
      'renamed',
      {
        'spec/a.md': markdownRequirement('z', undefined, 'was="a"'),
        'checks/a.check.ts': checkFile(stateCheck('z', 'a')),
      },
    ],
  ])('merge cleanly where one %s the neighbour of what the other accepted', async (_, ours) => {
    const { git, upheld } = await diverge(ours, reworded('b'));
    git('merge', '-q', 'change');
    expect((await upheld('check', '--frozen')).exitCode).toBe(0);
  });

  test('that conflict over a rename and an accepted fall need no second reason', async () => {
    const renamed = {
      'spec/a.md': markdownRequirement('z', undefined, 'was="a"'),
      'checks/a.check.ts': checkFile(stateCheck('z', 'a')),
    };
    const { git, upheld, read } = await diverge(renamed, failing);
    expect(() => git('merge', 'change')).toThrow();
    expect([(await upheld('accept')).exitCode, (await upheld('check', '--frozen')).exitCode]).toEqual([0, 0]);
    expect(read('upheld.lock').match(/requirement \w+|On \w+/g)).toEqual([
      'requirement b',
      'requirement z',
      'On change',
    ]);
  });

  test.each(['merge', 'diff3'])(
    'that conflict (%s style) are joined by accept, which hides no regression',
    async (style) => {
      const { git, upheld, json, write, read } = await diverge(reworded('a'), failing);
      expect(() => git('-c', `merge.conflictStyle=${style}`, 'merge', 'change')).toThrow();
      expect((await json('check')).report.diagnostics).toContainEqual(
        expect.objectContaining({ code: 'lock-conflict' }),
      );
      write({ 'state.json': { a: false, b: false } });
      expect((await upheld('accept')).exitCode).toBe(2);
      write(failing);
      expect([(await upheld('accept')).exitCode, (await upheld('check', '--frozen')).exitCode]).toEqual([0, 0]);
      expect(read('upheld.lock').match(/On \w+/g)).toEqual(['On main', 'On change']);
    },
  );
});

test('an unknown ref and a shallow clone name the command that mends them', async () => {
  const { json, git, commit, root } = await branch();
  commit();
  const unknown = await json('check', '--base', 'origin/trunk');
  expect([unknown.exitCode, unknown.report.diagnostics[0].hint]).toEqual([
    2,
    expect.stringContaining('git fetch origin trunk'),
  ]);
  const clone = temporaryFolder();
  git('clone', '-q', '--depth', '1', '--no-single-branch', `file://${root}`, clone);
  const shallow = await json('check', '--root', clone, '--base', 'origin/main');
  expect([shallow.exitCode, shallow.report.diagnostics[0].hint]).toEqual([
    2,
    expect.stringContaining('git fetch --unshallow'),
  ]);
});

test('--at and --base read exact trees, also in a subfolder', async () => {
  const inFolder = (files) =>
    Object.fromEntries(Object.entries(files).map(([file, content]) => [`sub dir/${file}`, content]));
  const { write, commit, json, upheld } = project({ 'readme.txt': '' });
  const before = commit();
  write(inFolder({ ...passingProject('a', 'b'), '.gitattributes': 'checks/a.check.ts export-ignore\n' }));
  await upheld('accept', '--root', 'sub dir');
  const good = commit();
  write(inFolder(failing));
  const bad = commit();
  write(inFolder({ 'state.json': { a: true, b: true } }));
  const run = (...args) => json('check', '--root', 'sub dir', ...args);

  expect((await run()).report).toMatchObject({ run: { commit: bad, dirty: true }, summary: { pass: 2 } });
  expect((await run('--at', good)).report).toMatchObject({ run: { commit: good, dirty: false }, summary: { pass: 2 } });
  expect((await run('--at', 'HEAD', '--base', good)).report.changes).toMatchObject([
    { id: 'a', kind: 'regressed' },
    { id: 'b', kind: 'evidence-changed' },
  ]);
  expect((await run('--base', before)).report.changes.map(({ kind }) => kind)).toEqual([
    'added',
    'added',
    'evidence-changed',
  ]);
});

test('where git cannot list the changes, none of them passes for unchanged', async () => {
  const { write, json, upheld, review } = await branch();
  await upheld('check', '--reporter', 'json=saved.json');
  const refusal = { exitCode: 2, report: { diagnostics: [{ code: expect.stringMatching(/^(diff|git)-failed$/) }] } };

  write({ '.git/index': 'damaged' });
  expect(await json('build', '--report', 'saved.json')).toMatchObject(refusal);
  write({ ...failing, 'checks/a.check.ts': checkFile(stateCheck('a', 'b')) });
  expect(await review()).toMatchObject(refusal);
});
