import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { accept, check } from '../../api.ts';
import { POLICY, policyIn } from '../../tooling/testing/policy.ts';
import { project } from '../../tooling/testing/project.ts';

const CHECKS = 'checks/keys.check.ts';
const KEYS = [{ name: 'a', age: 40, owner: 'x' }];
const using = (params) => ({ 'upheld.yaml': { standards: { acme: { package: '@acme/policy', params } } } });
const open = ({ gate }) =>
  gate.findings.filter(({ lifted }) => !lifted).map(({ rule, id }) => `${rule} ${id ?? ''}`.trim());
const run = ({ root }, flags = {}) => check({ root, ci: false, ...flags });

test('a packed policy serves two projects, and no update of it goes unseen', { timeout: 180_000 }, async () => {
  const author = project(POLICY);
  const npm = ({ root, env }, ...args) =>
    execFileSync('npm', [...args, '--offline', '--no-audit', '--silent'], { cwd: root, env, encoding: 'utf8' }).trim();
  function release(version, source) {
    author.write({ 'package.json': { ...POLICY['package.json'], version }, [CHECKS]: source });
    return path.join(author.root, npm(author, 'pack'));
  }
  const user = (maxAgeDays) =>
    project({ 'package.json': {}, '.gitignore': 'node_modules', 'keys.json': KEYS, ...using({ maxAgeDays }) });
  const strict = user(30);
  const lax = user(100);
  const first = release('1.0.0', POLICY[CHECKS]);
  for (const one of [strict, lax]) {
    npm(one, 'install', first);
    await accept({ root: one.root, reason: 'Start' });
    one.commit();
  }
  const [failing, passing] = [await run(strict), await run(lax)];
  expect(failing.requirements[0]).toMatchObject({ status: 'gap', text: 'A key MUST be at most 30 days old.' });
  expect(passing.summary).toEqual({ pass: 3, partial: 0, gap: 0 });
  expect(passing.standards.acme).toMatchObject({ version: '1.0.0', params: { maxAgeDays: 100, file: 'keys.json' } });

  lax.write(using({ maxAgeDays: 200 }));
  const reworded = await run(lax, { base: 'main' });
  expect(reworded.changes).toContainEqual(expect.objectContaining({ id: 'acme:keys.age', kind: 'reworded' }));
  expect(open(reworded)).toContain('stale acme:keys.age');
  lax.write(using({ maxAgeDays: 100 }));

  npm(
    strict,
    'install',
    release('1.1.0', POLICY[CHECKS].replace('key.age,', '0,').replace(/\{ rejects.*?\] \}, /, '')),
  );
  const gutted = await run(strict);
  expect(open(gutted)).toEqual(['proof-updated']);
  expect(gutted.decisions[0].verdict).toBe('waiting');
  expect((await accept({ root: strict.root })).accepted.written).toBe(false);
  // A digest that is edited by hand records no reason.
  const lock = strict.read('upheld.lock');
  strict.write({ 'upheld.lock': lock.replace(failing.packages['@acme/policy'], gutted.packages['@acme/policy']) });
  expect(open(await run(strict, { base: 'main' }))).toEqual(['proof-updated']);
  strict.write({ 'upheld.lock': lock });
  await accept({ root: strict.root, reason: 'Read 1.1.0' });
  const lifted = (await run(strict, { base: 'main', frozen: true })).gate;
  expect(lifted).toMatchObject({
    exitCode: 0,
    findings: [{ rule: 'proof-updated', lifted: { reason: 'Read 1.1.0' } }],
  });

  npm(lax, 'install', release('1.2.0', POLICY[CHECKS].replace('toBeTruthy()', 'toMatch(/team/)')));
  const stricter = await run(lax);
  expect(open(stricter)).toEqual(['regressed acme:owner.named', 'proof-updated']);
  expect(stricter.requirements[2].checks[0].failures).toMatchObject([{ subject: 'a', state: 'new' }]);
});

test('under pnpm a policy finds what it depends on, and its pack is rerun with nothing installed', async () => {
  const store = 'node_modules/.pnpm/policy@1.0.0/node_modules';
  const user = project({
    ...policyIn(`${store}/@acme/policy`, {
      'checks/keys.ts': `export { keysOf } from './inner.ts';`,
      'checks/inner.ts': POLICY['checks/keys.ts'],
    }),
    'node_modules/@acme/.keep': '',
    '.gitignore': 'node_modules\n*.zip',
    'keys.json': KEYS,
    ...using({}),
  });
  symlinkSync(path.join(user.root, store, '@acme/policy'), path.join(user.root, 'node_modules/@acme/policy'));
  await accept({ root: user.root });
  user.commit();
  expect((await user.upheld('pack', '--with-evidence', '--out', 'release.zip')).exitCode).toBe(0);

  user.write({
    [`${store}/reader/index.js`]: 'exports.keysOf = (t, options) => t.evidence.json(t.params.file, options);',
    [`${store}/@acme/policy/checks/inner.ts`]: `export { keysOf } from 'reader';`,
  });
  const report = await run(user, { sandbox: 'node' });
  expect(report.summary.pass).toBe(3);
  expect(report.checkFiles[0].file).toBe(`node_modules/@acme/policy/${CHECKS}`);

  rmSync(path.join(user.root, 'node_modules'), { recursive: true });
  const { report: verified, exitCode } = await user.json('verify', 'release.zip', '--rerun');
  expect([exitCode, verified.rerun.map(({ result }) => result)]).toEqual([0, ['same', 'same', 'same']]);
});

test('a policy above the project runs from a copy, which is put right when it is edited', async () => {
  const { root, write, read, commit } = project({
    ...policyIn('node_modules/@acme/policy'),
    '.gitignore': 'node_modules',
    'service/keys.json': KEYS,
    'service/upheld.yaml': using({ maxAgeDays: 30 })['upheld.yaml'],
  });
  const service = { root: path.join(root, 'service') };
  await accept({ ...service, reason: 'Start' });
  commit();
  const copy = `service/.upheld/standards/acme/${CHECKS}`;
  write({ [copy]: POLICY[CHECKS].replace('key.age,', '0,'), [`${copy}.check.ts`]: 'broken(' });
  const report = await run(service, { base: 'main', frozen: true });
  expect([report.summary.gap, report.gate.exitCode, report.run.dirty, report.changes]).toEqual([1, 0, false, []]);
  expect(read(copy)).toBe(POLICY[CHECKS]);
});

test('any package that asserts is in the lock, and one that only helps is not', async () => {
  const user = project({
    'spec/a.md': 'r[a]\nIt MUST be on.\n',
    'checks/a.check.ts': `import { check } from 'upheld';\nimport { isOn } from 'rules';\nimport { on } from 'words';\ncheck('a', 'is on', (t) => isOn(t, on));`,
    'node_modules/rules/index.js': "exports.isOn = (t, value) => t.expect(value).toBe('on');",
    'node_modules/rules/package.json': {},
    'node_modules/words/index.js': "exports.on = 'on';",
  });
  await accept({ root: user.root });
  const lock = user.read('upheld.lock');
  user.write({ 'upheld.lock': lock.replace(/^ {2}package rules .*\n/m, '') });
  expect(open(await run(user, { frozen: true }))).toEqual(['baseline-behind']);
  user.write({ 'upheld.lock': lock, 'node_modules/words/index.js': "exports.on = 'on'; // 2.0" });
  expect(open(await run(user, { frozen: true }))).toEqual([]);
  user.write({ 'node_modules/rules/index.js': 'exports.isOn = () => {};' });
  expect(open(await run(user))).toContain('proof-updated');
});
