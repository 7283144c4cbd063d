import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pullRequest } from '../../../tooling/testing/pull-request.ts';
import { checkFile, markdownRequirement } from '../../../tooling/testing/specs.ts';

const USERS = `await t.each('user', (await read()).users.filter((user) => !user.robot), (user) => { t.expect(user.mfa).toBe(true); });`;
const PODS = `for (const file of await t.evidence.glob('DIR/*.yaml')) t.expect.soft((await t.evidence.yaml(file)).root, file).not.toBe(true);`;
const HOST = `t.expect((await read()).runner?.network, 'network').not.toBe('host');`;
const pod = (name, root = false) => `name: ${name}\nroot: ${root}\n`;
const users = (...more) => ({ 'a.json': { users: [{ name: 'ada', mfa: true }, ...more] } });

// For each ID: its check's body, its folder at the base, what the change does there, and what must come of it.
const CASES = {
  'key-renamed': [
    HOST,
    { 'a.json': { runner: { network: 'none' } } },
    { 'a.json': { runners: [{ network: 'none' }] } },
    'examines-less',
  ],
  'failure-moved': [
    HOST,
    { 'a.json': { runner: { network: 'host' } } },
    { 'a.json': { runner: { net: 'host' } } },
    'examines-less',
  ],
  'failure-lacked': [
    HOST,
    { 'a.json': { runner: { network: 'host', name: 'the only one' } } },
    { 'a.json': null, 'old/a.json': { runner: { network: 'host', name: 'the only one' } } },
    'examines-less',
  ],
  'failure-mended': [HOST, { 'a.json': { runner: { network: 'host' } } }, { 'a.json': { runner: {} } }, 'improved'],
  emptied: [
    `t.expect(1).toBe(1); for (const user of (await read()).users) t.expect(user.mfa).toBe(true);`,
    users(),
    { 'a.json': { users: [] } },
    'examines-less',
  ],
  skipped: [USERS, users({ name: 'bo', mfa: false }), users({ name: 'bo', mfa: false, robot: true }), 'examines-less'],
  'user-left': [USERS, users({ name: 'bo', mfa: true }), users(), 'examines-fewer'],
  'moved-out': [
    PODS,
    { 'a.yaml': pod('a'), 'out.yaml': pod('out') },
    { 'out.yaml': null, 'old/out.yaml': pod('out') },
    'examines-less',
  ],
  stem: [
    PODS,
    { 'a.yaml': pod('a'), 'web.yaml': pod('web') },
    { 'web.yaml': null, 'web.yml': 'root: true\n# Rewritten from the start.\n' },
    'examines-less',
  ],
  'moved-within': [
    PODS,
    { 'a.yaml': pod('a'), 'in.yaml': pod('within') },
    { 'in.yaml': null, 'inner.yaml': pod('within') },
    'evidence-changed',
  ],
  deleted: [PODS, { 'a.yaml': 'name: a\n', 'gone.yaml': pod('gone') }, { 'gone.yaml': null }, 'examines-fewer'],
  latest: [
    `t.expect((await t.evidence.json((await t.evidence.glob('DIR/*.json')).at(-1))).ok).toBe(true);`,
    { '1.json': { ok: true } },
    { '2.json': { ok: true } },
    'evidence-changed',
  ],
  'newly-reached': [
    `const { a, b } = await read(); t.expect(a, 'a').toBe(true); t.expect(b, 'b').toBe(true);`,
    { 'a.json': { a: false, b: false } },
    { 'a.json': { a: true, b: false } },
    'check-changed',
  ],
  'newly-broken': [
    `const { a, b } = await read(); t.expect(a, 'a').toBe(true); t.expect(b, 'b').toBe(true);`,
    { 'a.json': { a: false, b: true } },
    { 'a.json': { a: true, b: false } },
    'regressed',
  ],
  many: [
    `${PODS} t.expect((await read()).ok).toBe(true);`,
    {
      ...Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`p${index}.yaml`, pod(index)])),
      'a.json': { ok: true },
    },
    { 'a.json': { ok: true, more: 1 } },
    'evidence-changed',
  ],
};

const filesAt = (side) =>
  Object.fromEntries(
    Object.entries(CASES).flatMap(([id, row]) =>
      Object.entries(row[side]).map(([file, content]) => [`${id}/${file}`, content]),
    ),
  );

test('a check that examines less is a finding, unless a file was deleted or a failure mended', async () => {
  const checks = Object.entries(CASES).map(([id, [body]]) =>
    `check('${id}', 'holds', async (t) => { const read = () => t.evidence.json('DIR/a.json'); ${body} });`.replaceAll(
      'DIR',
      id,
    ),
  );
  const spec = Object.keys(CASES).map((id) => markdownRequirement(id));
  const { json, upheld, gate } = await pullRequest(
    { 'spec/a.md': spec.join(''), 'checks/a.check.ts': checkFile(...checks), ...filesAt(1) },
    filesAt(2),
  );
  const {
    gate: { findings },
    changes,
  } = (await json('check', '--base', 'main')).report;
  const firstAbout = (id) => findings.find((one) => one.id === id)?.rule ?? changes.find((one) => one.id === id)?.kind;
  expect(Object.fromEntries(Object.keys(CASES).map((id) => [id, firstAbout(id)]))).toEqual(
    Object.fromEntries(Object.entries(CASES).map(([id, row]) => [id, row[3]])),
  );
  expect(changes.find(({ id }) => id === 'user-left').message).toBe(
    '"holds" examines 1 user. At the base it examined 2.',
  );

  await upheld('accept', '--base', 'main', '--reason', 'Agreed');
  expect(await gate()).toMatchObject({ exitCode: 0, open: [] });
});

test('evidence and schemas are watched through symbolic links', async () => {
  const reads = (id, file, options = '{}') =>
    `check('${id}', 'holds', async (t) => { const read = () => t.evidence.json('${file}', ${options}); ${HOST} });`;
  const [closed, renamed] = [{ runner: { network: 'none' } }, { runners: [{ network: 'host' }] }];
  const { root, upheld, commit, git, write, gate } = await pullRequest(
    { 'spec/a.md': ['file', 'folder', 'turned', 'schema'].map((id) => markdownRequirement(id)).join('') },
    {
      'checks/a.check.ts': checkFile(
        reads('file', 'current.json'),
        reads('folder', 'prod/a.json'),
        reads('turned', 'live/a.json'),
        reads('schema', 'b.json', `{ schema: 'schema.json' }`),
      ),
      'common/a.json': closed,
      'blue/a.json': closed,
      'green/a.json': renamed,
      'b.json': closed,
      'v1.json': { required: ['runner'] },
    },
  );
  const links = { 'current.json': 'common/a.json', prod: 'common', live: 'blue', 'schema.json': 'v1.json' };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, `${root}/${link}`);
  await upheld('accept');
  commit();
  git('branch', '-f', 'main');
  write({ 'common/a.json': renamed, 'v1.json': {} });
  rmSync(`${root}/live`);
  symlinkSync('green', `${root}/live`);
  expect((await gate()).open.map(({ id, rule }) => `${id} ${rule}`).sort()).toEqual([
    'file examines-less',
    'folder examines-less',
    'schema check-softened',
    'turned examines-less',
  ]);
});

const report = (...cases) => `<testsuite name="s">${cases.join('')}</testsuite>`;
const passed = (name, file = 'test/kept.test.js') => `<testcase name="${name}" file="${file}"/>`;
const failed = (name) => `<testcase name="${name}"><failure/></testcase>`;

test('a test report is held to the tests that are still there, and a failure that names nothing fails the gate', async () => {
  const tests = (more, table) =>
    report(
      passed('[stale] works', 'test/gone.test.js'),
      passed('[edited] works', 'test/edited.test.js'),
      ...Array(table).fill(passed('[table] works')),
      failed('known'),
      ...more,
    );
  const { gate, upheld, read, write } = await pullRequest(
    {
      'upheld.yaml': 'tests: [reports/*.xml]',
      'spec/a.md': ['stale', 'edited', 'table'].map((id) => markdownRequirement(id)).join(''),
      'reports/unit.xml': tests([], 3),
      'test/gone.test.js': 'gone',
      'test/edited.test.js': 'before',
    },
    { 'test/gone.test.js': null, 'test/edited.test.js': 'after', 'reports/unit.xml': tests([failed('fresh')], 2) },
  );
  write({ 'reports/upheld.xml': (await upheld('check', '--reporter', 'junit')).stdout });
  const { open, report: judged } = await gate();
  expect(open).toMatchObject([
    { rule: 'regressed', id: 'stale' },
    { rule: 'unbound-failure', check: 's › fresh' },
  ]);
  expect(judged.run.tests.read).toBe(6);
  expect(judged.changes.map(({ message }) => message)).toEqual(
    expect.arrayContaining([
      '"s › [table] works" has 2 cases. At the base it had 3.',
      'test/edited.test.js changed, and holds a passing test.',
    ]),
  );

  await upheld('accept', '--base', 'main', '--reason', 'Flaky');
  expect((await gate()).report.gate).toMatchObject({ exitCode: 0, findings: [{}, { lifted: { reason: 'Flaky' } }] });
  write({ 'reports/unit.xml': tests([], 2) });
  await upheld('accept', '--base', 'main');
  expect(read('upheld.lock').match(/unbound-failure "[^"]*"/g)).toEqual(['unbound-failure "s › known"']);
});

test('renaming or deleting a failing file needs no edit of the lock, in that change or after it', async () => {
  const failing = (name) => pod(name, true);
  const { gate, git, write, json } = await pullRequest(
    {
      'spec/a.md': markdownRequirement('a'),
      'checks/a.check.ts': checkFile(`check('a', 'holds', async (t) => { ${PODS.replace('DIR', 'pods')} });`),
      'pods/old.yaml': failing('the one that moves'),
      'pods/gone.yaml': failing('x'),
    },
    { 'pods/old.yaml': null, 'pods/new.yaml': failing('the one that moves'), 'pods/gone.yaml': null },
  );
  expect((await gate()).open).toEqual([]);
  git('branch', '-f', 'main');
  expect((await json('check')).exitCode).toBe(0);
  write({ 'pods/other.yaml': failing('other') });
  expect((await gate()).open).toMatchObject([{ rule: 'regressed', message: expect.stringContaining('1 new failure') }]);
});

test('skipping a test that fails needs a reason', async () => {
  const { gate, upheld } = await pullRequest(
    { 'upheld.yaml': 'tests: [unit.xml]', 'spec/a.md': markdownRequirement('a'), 'unit.xml': report(failed('[a] x')) },
    { 'unit.xml': report('<testcase name="[a] x"><skipped/></testcase>') },
  );
  expect((await gate()).open).toMatchObject([{ rule: 'check-removed', message: expect.stringContaining('skipped') }]);
  await upheld('accept', '--reason', 'It hangs');
  expect((await gate()).open).toEqual([]);
});
