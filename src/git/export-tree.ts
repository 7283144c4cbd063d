import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { extract } from 'tar';
import { messageOf, problem, Refusal } from '../model/diagnostic.ts';
import { git, gitEnvironment, gitLine } from './git.ts';

const MEND = 'In a partial clone, let git reach the remote, or clone without --filter. Otherwise run `git fsck`.';

/** A partial clone fetches files only when they are read. Counting their lines reads them in one request. */
async function fetchAbsentFiles(root: string, tree: string): Promise<void> {
  if (!(await git(root, 'config', '--get-regexp', String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`)))
    return;
  const [top, emptyTree = ''] = await Promise.all([
    gitLine(root, 'rev-parse', '--show-toplevel'),
    gitLine(root, 'hash-object', '-t', 'tree', os.devNull),
  ]);
  await git(top ?? root, 'diff-tree', '-r', '--shortstat', emptyTree, tree);
}

/**
 * Writes the project as it is in a commit to a temporary folder that lasts until the process ends.
 * The folder is empty if the project did not exist yet. `formerPrefix` is where it was then, if it has moved.
 */
export async function exportTree(root: string, commit: string, formerPrefix?: string): Promise<string> {
  const temporary = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'upheld-tree-')));
  process.once('exit', () => rmSync(temporary, { recursive: true, force: true }));
  const [folder, bare] = [path.join(temporary, 'tree'), path.join(temporary, 'git')];
  mkdirSync(folder);
  const facts = await git(root, 'rev-parse', '--show-prefix', '--show-object-format', '--git-path', 'objects');
  const [ownPrefix = '', format = 'sha1', objects = ''] = facts?.split('\n') ?? [];
  const prefix = formerPrefix ?? ownPrefix;
  const refuse = (cause: string) =>
    new Refusal(problem('export-failed', `The tree of ${commit} cannot be read: ${cause}`, MEND));
  const listed = prefix ? await git(root, 'ls-tree', '--full-tree', '-d', commit, '--', prefix.slice(0, -1)) : 'top';
  if (listed === '') return folder;
  const tree = await gitLine(root, 'rev-parse', '--verify', `${commit}:${prefix}`);
  if (!tree) throw refuse('git does not have it');
  await fetchAbsentFiles(root, tree);

  // The tree's own .gitattributes could leave files out of an archive or rewrite them. Only a repository's
  // info/attributes outranks them, so the archive is made by an empty repository that borrows the objects.
  await git(temporary, 'init', '--bare', '--template=', `--object-format=${format}`, bare);
  mkdirSync(path.join(bare, 'info'), { recursive: true });
  writeFileSync(
    path.join(bare, 'info/attributes'),
    '* -export-ignore -export-subst -text -ident -filter -working-tree-encoding\n',
  );
  const env = { ...gitEnvironment(), GIT_DIR: bare, GIT_OBJECT_DIRECTORY: path.resolve(root, objects) };
  const archive = spawn('git', ['archive', '--format=tar', tree], { cwd: temporary, env });
  const [ended, stderr, extracted] = await Promise.allSettled([
    once(archive, 'close'),
    text(archive.stderr),
    pipeline(archive.stdout, extract({ cwd: folder, preserveOwner: false })),
  ]);
  // When git fails, tar complains too, but only git knows why.
  if (archive.exitCode !== 0 && stderr.status === 'fulfilled' && stderr.value) throw refuse(stderr.value.trim());
  for (const step of [ended, extracted]) if (step.status === 'rejected') throw refuse(messageOf(step.reason));
  if (archive.exitCode !== 0) throw refuse('git archive was stopped');
  return folder;
}
