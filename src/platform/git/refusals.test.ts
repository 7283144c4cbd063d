import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../tooling/testing/project.ts';
import { setVariable } from '../../tooling/testing/sandboxes.ts';
import { passingProject } from '../../tooling/testing/specs.ts';
import { resolveCommit } from './refs.ts';
import { repositoryState } from './repository.ts';

const refusalOf = (work) =>
  work.then(
    () => undefined,
    ({ diagnostics }) => diagnostics[0],
  );

/** A branch that is one commit past origin/main. */
function branch() {
  const made = project(passingProject('a'));
  const base = made.commit();
  made.git('remote', 'add', 'origin', made.root);
  made.git('update-ref', 'refs/remotes/origin/main', base);
  made.commit();
  return { ...made, base };
}

test('a tag named like the remote branch does not make a branch its own base', async () => {
  const { git, json } = branch();
  git('tag', 'origin/main');
  git('config', 'core.warnAmbiguousRefs', 'false');
  const { exitCode, report } = await json('check', '--base', 'origin/main');
  expect(exitCode).toBe(2);
  expect(report.diagnostics).toMatchObject([
    { code: 'ambiguous-ref', hint: expect.stringContaining('refs/remotes/origin/main') },
  ]);
});

test.each([
  ['branch', 'origin/main', 'origin/main'],
  ['tag', 'origin/main', 'origin/main~0'],
  ['tag', 'main', 'main'],
  ['tag', 'origin/unfetched', 'origin/unfetched'],
  ['tag', 'refs/remotes/origin/unfetched', 'refs/remotes/origin/unfetched'],
])('after `git %s %s`, %s is refused', async (kind, name, ref) => {
  const { git, root } = branch();
  git(kind, name);
  expect(await refusalOf(resolveCommit(root, ref))).toMatchObject({ code: 'ambiguous-ref' });
});

test('a full name, and a short one that nothing shares, are taken', async () => {
  const { git, root, base } = branch();
  git('branch', 'release/1', base);
  expect(await resolveCommit(root, 'origin/main')).toBe(base);
  git('tag', 'origin/main');
  git('tag', 'refs/remotes/origin/main');
  for (const ref of ['refs/remotes/origin/main', 'release/1', 'HEAD~1', base, base.slice(0, 9)]) {
    expect(await resolveCommit(root, ref)).toBe(base);
  }
});

test('a repository that git refuses for its owner stops the run, and nothing is packed', async () => {
  const { env, json, upheld, write, root, commit } = branch();
  write({ NOTES: 'Tracked.' });
  commit();
  write({ 'uncommitted.txt': '' });
  Object.assign(env, {
    GIT_TEST_ASSUME_DIFFERENT_OWNER: '1',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
  });
  const [checked, packed] = await Promise.all([
    json('check'),
    upheld('pack', '--out', 'release.zip'),
    upheld('check', '--reporter', 'json=NOTES'),
  ]);
  expect(readFileSync(path.join(root, 'NOTES'), 'utf8')).toBe('Tracked.');
  expect(checked.report.diagnostics).toMatchObject([
    {
      code: 'git-failed',
      message: expect.stringContaining('dubious ownership'),
      hint: expect.stringContaining(`safe.directory ${root}`),
    },
  ]);
  expect([checked.exitCode, packed.exitCode]).toEqual([2, 2]);
  expect(existsSync(path.join(root, 'release.zip'))).toBe(false);
});

test.each([
  ['a damaged index', { '.git/index': 'damaged' }],
  ['a damaged config', { '.git/config': '[' }],
  ['a link to a repository that is gone', { '.git': null, './.git': 'gitdir: /absent/worktrees/one' }],
])('%s is not taken for no repository', async (_, changes) => {
  const { root, write } = branch();
  write(changes);
  expect(await refusalOf(repositoryState(root))).toMatchObject({ code: 'git-failed' });
});

test('only a checkout needs git to be installed', async () => {
  const checkout = branch();
  const unborn = project();
  unborn.git('init', '-q');
  expect(await repositoryState(unborn.root)).toMatchObject({ commit: null });
  setVariable('PATH', checkout.root);
  expect(await repositoryState(project().root)).toMatchObject({ commit: null });
  expect(await refusalOf(repositoryState(checkout.root))).toMatchObject({ hint: 'Install git, and put it on PATH.' });
});
