import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { extract } from 'tar';
import { messageOf, problem, Refusal } from '../model/diagnostic.ts';
import { git, gitLine } from './git.ts';

/**
 * Writes the project as it is in a commit to a temporary folder that lasts until the process ends.
 * The folder is empty if the project did not exist yet.
 */
export async function exportTree(root: string, commit: string): Promise<string> {
  const temporary = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'upheld-tree-')));
  process.once('exit', () => rmSync(temporary, { recursive: true, force: true }));
  const [folder, bare] = [path.join(temporary, 'tree'), path.join(temporary, 'git')];
  mkdirSync(folder);
  const facts = await git(root, 'rev-parse', '--show-prefix', '--show-object-format', '--git-path', 'objects');
  const [prefix = '', format = 'sha1', objects = ''] = facts?.split('\n') ?? [];
  const refuse = (cause: string) =>
    new Refusal(problem('export-failed', `The tree of ${commit} cannot be read: ${cause}`, 'Run `git fsck`.'));
  const listed = prefix ? await git(root, 'ls-tree', '--full-tree', '-d', commit, '--', prefix.slice(0, -1)) : 'top';
  if (listed === '') return folder;
  const tree = await gitLine(root, 'rev-parse', '--verify', `${commit}:${prefix}`);
  if (!tree) throw refuse('git does not have it');

  // The tree's own .gitattributes could leave files out of an archive or rewrite them. Only a repository's
  // info/attributes outranks them, so the archive is made by an empty repository that borrows the objects.
  await git(temporary, 'init', '--bare', '--template=', `--object-format=${format}`, bare);
  mkdirSync(path.join(bare, 'info'), { recursive: true });
  writeFileSync(
    path.join(bare, 'info/attributes'),
    '* -export-ignore -export-subst -text -ident -filter -working-tree-encoding\n',
  );
  const env = { ...process.env, GIT_DIR: bare, GIT_OBJECT_DIRECTORY: path.resolve(root, objects) };
  const archive = spawn('git', ['archive', '--format=tar', tree], { cwd: temporary, env });
  try {
    const [[exitCode], stderr] = await Promise.all([
      once(archive, 'close') as Promise<[number]>,
      text(archive.stderr),
      pipeline(archive.stdout, extract({ cwd: folder, preserveOwner: false })),
    ]);
    if (exitCode !== 0) throw new Error(stderr.trim());
  } catch (error) {
    throw refuse(messageOf(error));
  }
  return folder;
}
