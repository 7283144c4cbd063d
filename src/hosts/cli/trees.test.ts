import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readProject } from '../../commands/read-project.ts';
import { fileHistory } from '../../platform/git/repository.ts';
import { withScope } from '../../platform/scope.ts';
import { project } from '../../tooling/testing/project.ts';

const rule = (id, text = 'It MUST hold.') => `r[${id}]\n${text}\n`;
const codes = ({ diagnostics }) => diagnostics.map(({ code, severity }) => `${severity} ${code}`);
const changes = (report) => report.changes.map(({ id, kind }) => `${kind} ${id}`);
const local = ['-c', 'protocol.file.allow=always'];

test('the base holds all that is read of it, no vendored file, and goes with the run', async () => {
  const { root, write, commit } = project({
    'upheld.yaml': 'spec: [spec/book.adoc, linked/*.md]\n',
    'spec/book.adoc': '= Book\n:parts: ../vendor/parts\n\ninclude::{parts}/one.adoc[]\n',
    'vendor/parts/one.adoc': 'include::deeper/two.txt[opts=optional]\n',
    'vendor/parts/deeper/two.txt': '[role="requirement", id="deep"]\nIt MUST be found.\n',
    'elsewhere/a.md': rule('linked'),
    'checks/lib/helper.ts': 'export {};\n',
    'schemas/a.json': '{}',
    'vendor/unread.md': rule('unread'),
  });
  symlinkSync('elsewhere', path.join(root, 'linked'));
  commit();
  write({ 'spec/book.adoc': '= Book\n', vendor: null });
  const folder = await withScope(undefined, async (scope) => {
    const { base } = await readProject({ root, base: 'main', scope });
    const has = (file) => existsSync(path.join(base.tree.root, file));
    expect(base.requirements.map(({ id }) => id).sort()).toEqual(['deep', 'linked']);
    expect(['checks/lib/helper.ts', 'vendor/unread.md', 'schemas/a.json'].map(has)).toEqual([true, false, false]);
    expect([await base.tree.add(['schemas/a.json', '../out', 'none']), has('schemas/a.json')]).toEqual([true, true]);
    return base.tree.root;
  });
  expect(existsSync(folder)).toBe(false);
});

test('the base is parsed with its own plugin, and what that imports', async () => {
  const { write, commit, json } = project({
    'upheld.yaml': 'extensions: { remark: [./tools/plugin.mjs] }\n',
    'tools/plugin.mjs': `import word from '../data/word.mjs';
      const mend = (node) => (node.value ? (node.value = node.value.replace('hold', word)) : node.children?.forEach(mend));
      export default () => (tree) => void mend(tree);`,
    'data/word.mjs': 'export default "turn";\n',
    'spec/a.md': rule('a'),
  });
  commit();
  write({ 'data/word.mjs': 'export default "stop";\n' });
  const { report } = await json('check', '--base', 'main');
  expect(JSON.stringify(report.changes.find(({ kind }) => kind === 'reworded')?.diff)).toMatch(/turn.*stop/);
});

test('--at uses the installed packages, hoisted too, with workspaces as committed, while the package lock is the same', async () => {
  const { root, write, commit, json } = project({
    '.gitignore': 'node_modules\n',
    'package-lock.json': '{ "n": 1 }\n',
    'node_modules/hoisted/index.js': 'module.exports = 1;\n',
    'sdk/index.js': 'module.exports = 3;\n',
    'app/node_modules/own/index.js': 'module.exports = 2;\n',
    'app/spec/a.md': rule('a'),
    'app/checks/a.check.ts': `import { check } from 'upheld';
      import hoisted from 'hoisted';
      import own from 'own';
      import sdk from 'sdk';
      check('a', 'sums', ({ expect }) => expect([hoisted, own, sdk]).toEqual([1, 2, 3]));`,
  });
  symlinkSync('../sdk', path.join(root, 'node_modules/sdk'));
  commit();
  write({ 'sdk/index.js': 'module.exports = 4;\n' });
  const same = await json('check', '--root', 'app', '--at', 'HEAD');
  expect([same.exitCode, same.requirement('a').status]).toEqual([0, 'pass']);
  expect(readdirSync(path.join(root, 'node_modules/hoisted'))).toEqual(['index.js']);

  write({ 'package-lock.json': '{ "n": 2 }\n' });
  const other = await json('check', '--root', 'app', '--at', 'HEAD');
  expect(other.exitCode).toBe(1);
  expect(other.report.diagnostics).toContainEqual(
    expect.objectContaining({ code: 'other-packages', message: expect.stringContaining('../package-lock.json') }),
  );
});

test('a submodule is read at its recorded commit, and an absent one is never taken for removed', async () => {
  const upstream = project({ 'a.md': rule('up', 'It MUST take 5 s.') });
  upstream.commit();
  const { git, commit, upheld, json, write, root } = project({ 'spec/own.md': rule('own') });
  commit();
  git(...local, 'submodule', 'add', '--name', 'named', upstream.root, 'spec/up stream');
  await upheld('accept');
  commit();
  git('checkout', '-qb', 'bump');
  upstream.write({ 'a.md': rule('up', 'It MUST take 9 s.') });
  upstream.commit();
  git(...local, 'submodule', 'update', '--remote');
  commit();

  const bumped = await json('check', '--base', 'main', '--at', 'HEAD');
  expect(changes(bumped.report)).toContain('reworded up');
  expect(JSON.stringify(bumped.report.changes[0].diff)).toMatch(/5.*9/);
  git('submodule', 'deinit', '-f', '--all');
  expect((await json('check', '--at', 'main')).requirement('up').text).toBe('It MUST take 5 s.');

  const refusal = async (...args) => {
    const { report, exitCode } = await json('check', ...args);
    return [exitCode, codes(report), report.removed];
  };
  const absent = [2, ['error absent-submodule'], []];
  expect(await refusal()).toEqual(absent);
  write({ '.git/modules': null });
  expect(await refusal('--at', 'HEAD')).toEqual(absent);
  expect(codes(await readProject({ root, base: 'main' }))).toEqual(['error absent-submodule']);
});

test('a standard in a package is neither added nor removed at the base, and a new version is told by the lock', async () => {
  const lock = (fans, other) =>
    JSON.stringify({ 'node_modules/fans': { version: fans }, padding: [1, 2, 3], other }, null, 2);
  const { write, commit, upheld, json } = project({
    '.gitignore': 'node_modules\n',
    'upheld.yaml': 'standards: { fans: { folder: node_modules/fans } }\n',
    'package-lock.json': lock(1, 1),
    'node_modules/fans/a.md': `${rule('turn')}\n${rule('stop')}`,
  });
  await upheld('accept');
  commit();
  write({ 'package-lock.json': lock(1, 2) });
  const same = await json('check', '--base', 'main', '--at', 'HEAD');
  expect([same.exitCode, codes(same.report), changes(same.report)]).toEqual([0, [], []]);

  write({ 'package-lock.json': lock(2, 2), 'node_modules/fans/a.md': `${rule('turn', 'It MAY.')}\n${rule('hum')}` });
  const { report, exitCode } = await json('check', '--base', 'main');
  expect([exitCode, changes(report).sort()]).toEqual([
    1,
    ['added fans:hum', 'removed fans:stop', 'reworded fans:turn'],
  ]);
  expect(codes(report)).toContain('warning other-packages');
  expect(codes((await json('list', '--at', 'HEAD')).report)).toContain('error other-packages');
});

test('the history of a lock follows a project that moved, and not one that was copied', async () => {
  const lock = (last) => `${'a line that stays\n'.repeat(9)}${last}\n`;
  const { root, write, commit } = project({ 'old/upheld.lock': lock(1) });
  commit();
  write({ 'old/upheld.lock': lock(2) });
  commit();
  write({ old: null, 'new é/upheld.lock': lock(3) });
  commit();
  write({ 'copy/upheld.lock': lock(3) });
  commit();
  const ends = async (folder, most) =>
    (await fileHistory(path.join(root, folder), 'HEAD', 'upheld.lock', most)).map(({ text }) => text.at(-2)).join();
  expect([await ends('new é', 9), await ends('new é', 2), await ends('copy', 9)]).toEqual(['1,2,3', '2,3', '3']);
});
