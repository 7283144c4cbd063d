import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { accept, check, list } from '../../api.ts';
import { importCommand } from '../../commands/import.ts';
import { POLICY, policyIn } from '../../tooling/testing/policy.ts';
import { project } from '../../tooling/testing/project.ts';
import { signedProject } from '../../tooling/testing/signing.ts';

const CHECKS = 'checks/keys.check.ts';
const KEYS = { 'keys.json': [{ name: 'a', age: 40, owner: 'x', serial: 'A1B2-C3D4-E5F6' }] };
const GUTTED = POLICY[CHECKS].replace('key.age,', '0,').replace(/\{ rejects.*?\] \}, /, '');
const inFolder = (entry = {}, more = {}) => ({
  standards: { acme: { folder: 'policy', checks: true, ...entry } },
  ...more,
});
const open = ({ gate }) =>
  gate.findings.filter(({ lifted }) => !lifted).map(({ rule, id }) => `${rule} ${id ?? ''}`.trim());
const run = ({ root }, flags = {}) => check({ root, ci: false, ...flags });

test.each([
  ["package: '@acme/polcy'", 'package-absent', 3, /Did you mean "@acme\/policy"/],
  ['package: upheld:kubernets', 'unknown-standard', 3, /Did you mean "upheld:kubernetes"/],
  ['package: kubernetes', 'package-absent', 3, /Did you mean "upheld:kubernetes"/],
  ['package: workflow', 'package-absent', 3, /Did you mean "upheld:workflows"/],
  ['package: ../policy', 'config', 3, /use `folder`/],
  ["package: '@acme/policy'\n    params:\n      maxAgeDay: 3", 'unknown-param', 5, /Did you mean "maxAgeDays"/],
  ["package: '@acme/policy'\n    params:\n      maxAgeDays: soon", 'bad-param', 5, /Its default is 90/],
  ['package: upheld:containers\n    params: { pinBy: digets }', 'bad-param', 4, /Did you mean "digest"/],
  ["package: '@acme/policy'\n    select: [tag=level-2]", 'no-match', 4, /Did you mean "level-1"/],
  ["package: '@acme/policy'\n    select: [keys.agee]", 'no-match', 4, /Did you mean "acme:keys.age"/],
  ["package: '@acme/policy'\n    select: ['!*']", 'no-match', 4, /Widen it/],
  ['package: outer\n  inner: { package: upheld:workflows }', 'standard-clash', 4, /another name/],
])('%j is refused, with its line and a hint', async (entry, code, line, hint) => {
  const { root } = project({
    ...policyIn('node_modules/@acme/policy'),
    ...policyIn('node_modules/outer', { 'upheld.yaml': { standards: { inner: { package: '@acme/policy' } } } }),
    'upheld.yaml': `standards:\n  acme:\n    ${entry}\n`,
  });
  const errors = (await list({ root })).diagnostics.filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ code, file: 'upheld.yaml', line, hint: expect.stringMatching(hint) }]);
});

test.each([{ type: 'integer' }, { type: 'integer', default: 'one' }, { typ: 'integer', default: 1 }])(
  'the author is told that %j is no parameter',
  async (days) => {
    const { root } = project({ ...POLICY, 'upheld.yaml': { params: { days } } });
    expect((await list({ root })).diagnostics).toMatchObject([{ code: 'config', file: 'upheld.yaml' }]);
  },
);

test('a standard brings its rules and its own standards, and grants itself nothing', async () => {
  const user = project({
    ...policyIn('policy/base'),
    'policy/upheld.yaml': {
      standards: { base: { folder: 'base', checks: true, params: { maxAgeDays: 10 } } },
      annotate: [{ match: ['*'], owner: 'platform' }],
      decisions: [{ id: 'all', requires: ['*'] }],
      approvers: ['self'],
      notApplicable: [{ match: ['base:keys.age'], reason: 'No', by: 'self' }],
    },
    'policy/spec/a.md':
      'r[top refines="base:keys.listed"]\nIt MUST have [one](#nowhere) list, and [no](#other) more.\n',
    'policy/checks/a.check.ts': `import { check } from 'upheld';
      check('top', 'one list', async (t) => t.expect(await t.evidence.glob('**/keys.json')).toEqual(['keys.json']));
      check('top', 'serial', async (t) => t.expect((await t.evidence.json('keys.json'))[0].serial).toBeTruthy());`,
    'spec/own.md': 'r[own]\nIt MUST be ours.\n',
    'upheld.yaml': inFolder({}, { targets: { eu: { checks: ['policy/checks/*.check.ts'] }, us: {} } }),
    ...KEYS,
  });
  const report = await run(user);
  expect(
    report.requirements.map(({ id, owner, targets }) => [id, owner, targets.eu.status, targets.us.status]),
  ).toEqual([
    ['own', undefined, 'gap', 'gap'],
    ['acme:top', 'platform', 'pass', 'gap'],
    ['base:keys.age', 'platform', 'gap', 'gap'],
    ['base:keys.listed', 'platform', 'pass', 'partial'],
    ['base:owner.named', 'platform', 'pass', 'pass'],
  ]);
  expect(report.decisions.map(({ id, requirements }) => [id, requirements.length])).toEqual([
    ['base:ship', 3],
    ['acme:all', 4],
  ]);
  expect(JSON.stringify(report)).not.toContain('A1B2-C3D4');
  expect(report.diagnostics.filter(({ code }) => code !== 'baseline-behind')).toMatchObject([
    { code: 'standard-text', message: expect.stringContaining('has 2 warnings') },
  ]);
});

test('what `select` leaves out is plain text, and narrowing it is a removal', async () => {
  const user = project({ ...policyIn('policy'), ...KEYS, 'upheld.yaml': inFolder() });
  await accept({ root: user.root });
  user.write({ 'upheld.yaml': inFolder({ select: ['tag=level-1'] }) });
  const { report } = await user.json('build');
  expect(open(report)).toEqual(['removed acme:owner.named']);
  expect(report.decisions[0]).toMatchObject({ requirements: ['acme:keys.age', 'acme:keys.listed'], unselected: 1 });
  expect(report.diagnostics).toEqual([]);
  expect(user.read('dist/index.html')).toContain('2 of 3 selected');
  expect(user.read('dist/standards/acme/spec/keys/index.html')).toMatch(
    /id="acme:owner.named"[^]*Each key .*have an owner/,
  );
});

test('with `signers`, a `select` leaves out only what an approver has signed', async () => {
  const { write, configure, sign, judge } = signedProject(['own'], inFolder({ select: ['keys.*'] }, { signOffs: [] }));
  write(policyIn('policy', { 'upheld.yaml': { checks: [] } }));
  const state = async () => {
    const { states, codes } = await judge();
    return [Object.keys(states).length, codes.includes('select-unsigned')];
  };
  expect(await state()).toEqual([4, true]);
  await sign(undefined, 'ana', { config: true });
  expect(await state()).toEqual([3, false]);
  configure(inFolder({ select: ['keys.age'] }));
  expect(await state()).toEqual([4, true]);
});

test('with a base, a gutted check or another parameter of a standard in a folder is found', async () => {
  const user = project({
    ...policyIn('policy'),
    'keys.json': [...KEYS['keys.json'], { name: 'b', age: 1 }],
    'some.json': KEYS['keys.json'],
    'upheld.yaml': inFolder(),
  });
  await accept({ root: user.root, reason: 'Start' });
  user.commit();
  user.write({ [`policy/${CHECKS}`]: GUTTED });
  expect(open(await run(user, { base: 'main' }))).toEqual(['check-softened acme:keys.age']);
  user.write({ [`policy/${CHECKS}`]: POLICY[CHECKS], 'upheld.yaml': inFolder({ params: { file: 'some.json' } }) });
  expect(open(await run(user, { base: 'main' }))).toContain('check-softened acme:owner.named');
  user.write({ policy: null, ...policyIn('moved'), 'upheld.yaml': inFolder({ folder: 'moved' }) });
  expect(open(await run(user, { base: 'main' }))).toEqual([]);
});

test('an import copies the checks with all that they name, and its update is judged like any change', async () => {
  const helper = {
    'checks/keys.ts': `export { keysOf } from '../lib/keys.js';`,
    'lib/keys.ts': POLICY['checks/keys.ts'],
  };
  const upstream = project({ ...POLICY, ...helper, 'notes/plan.json': {}, LICENSE: 'Free.' });
  upstream.commit();
  const user = project(KEYS);
  expect(await importCommand({ root: user.root, select: ['acme', upstream.root] })).toMatchObject({
    requirements: 3,
    checkFiles: 1,
  });
  expect(user.read('upheld.yaml')).toBe('standards:\n  acme:\n    checks: true\n');
  expect(existsSync(path.join(user.root, 'standards/acme/notes'))).toBe(false);
  expect((await accept({ root: user.root })).summary.pass).toBe(3);
  user.commit();

  upstream.write({ [CHECKS]: GUTTED });
  upstream.commit();
  expect((await importCommand({ root: user.root, select: ['acme'] })).changes).toEqual([]);
  expect(open(await run(user, { base: 'main' }))).toEqual(['check-softened acme:keys.age']);
});
