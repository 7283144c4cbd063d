import path from 'node:path';
import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project, temporaryFolder } from '../../tooling/testing/project.ts';
import { passingProject } from '../../tooling/testing/specs.ts';

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([file, content]) => [path.join(folder, file), content]));
/** Without a baseline, evidence that is absent fails nothing. */
const hiddenLoss = { 'state.json': null, 'upheld.lock': null };
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

async function branchWithProjectIn(folder, files = {}) {
  const repository = project({ ...inFolder(folder, passingProject('a')), ...files });
  await repository.upheld('accept', '--root', folder);
  repository.commit();
  repository.git('checkout', '-qb', 'change');
  // Left to choose, it adds a warning on a machine that has no OS sandbox.
  return { ...repository, json: (...args) => repository.json(...args, '--sandbox', 'node') };
}

test.each([
  ['old', 'new'],
  ['.', 'sub/project'],
  ['sub/project', '.'],
])('a project that moves from %s to %s is still held to its baseline', async (from, to) => {
  const { write, json, commit } = await branchWithProjectIn(from);
  write(inFolder(from, { spec: null, checks: null, ...hiddenLoss }));
  write(inFolder(to, passingProject('a')));
  write(inFolder(to, { 'state.json': null }));
  const { report, exitCode } = await json('check', '--root', to, '--base', 'main');
  expect([exitCode, codes(report), report.changes]).toMatchObject([1, ['project-moved'], [{ kind: 'regressed' }]]);
  commit();
  expect((await json('check', '--root', to, '--base', 'main', '--at', 'HEAD')).exitCode).toBe(1);
});

test('a new project is not held to the baseline of another that the change removes', async () => {
  const { write, json } = await branchWithProjectIn('old');
  write({ old: null, ...inFolder('new', passingProject('b')) });
  const { report, exitCode } = await json('check', '--root', 'new', '--base', 'main');
  expect([exitCode, codes(report)]).toEqual([0, ['no-base-lock', 'baseline-behind']]);
});

test("a subfolder's base is found under the variables that git gives a hook in a worktree", async () => {
  const { write, json, env, root } = await branchWithProjectIn('sub');
  write(inFolder('sub', hiddenLoss));
  env.GIT_DIR = path.join(root, '.git');
  expect((await json('check', '--root', 'sub', '--base', 'main')).exitCode).toBe(1);
});

test('a partial clone fetches the files of the base, or says why it cannot', async () => {
  const { write, json, git, commit, root } = await branchWithProjectIn('sub');
  write(inFolder('sub', hiddenLoss));
  commit();
  git('config', 'uploadpack.allowFilter', 'true');
  const [online, offline] = [temporaryFolder(), temporaryFolder()];
  for (const clone of [online, offline]) git('clone', '-q', '--filter=blob:none', `file://${root}`, clone);
  git('-C', offline, 'remote', 'set-url', 'origin', path.join(root, 'absent'));
  const review = (clone) => json('check', '--root', path.join(clone, 'sub'), '--base', 'origin/main');
  expect((await review(online)).exitCode).toBe(1);
  expect((await review(offline)).report.diagnostics).toMatchObject([
    { code: 'export-failed', hint: expect.stringContaining('partial clone') },
  ]);
});

test.each(['upheld.lock', 'upheld.yaml'])('a broken link in place of %s is not taken for no file', async (file) => {
  const { json, root } = await branchWithProjectIn('.');
  rmSync(path.join(root, file), { force: true });
  symlinkSync('elsewhere', path.join(root, file));
  const { report, exitCode } = await json('check');
  expect([exitCode, report.diagnostics]).toMatchObject([2, [{ code: 'unreadable-file', file }]]);
});
