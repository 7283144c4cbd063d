import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { gitOrRefuse } from './failure.ts';
import { git, gitLine } from './git.ts';
import type { TreeEntry } from './objects.ts';

/** Where git keeps the submodules of a repository, which outlast their folders. */
async function storedModules(repository: string): Promise<string[]> {
  const folders = await gitLine(repository, 'rev-parse', '--git-dir', '--git-common-dir');
  return (folders?.split('\n') ?? []).map((folder) => path.resolve(repository, folder, 'modules'));
}

async function nameOf(folder: string, { repository, object }: TreeEntry): Promise<string | undefined> {
  const paths = await git(
    repository,
    'config',
    '-z',
    '--blob',
    object,
    '--get-regexp',
    String.raw`^submodule\..*\.path$`,
  );
  const key = paths?.split('\0').find((pair) => pair.endsWith(`\n${folder}`));
  return key?.slice('submodule.'.length, key.indexOf('.path\n'));
}

/** A repository on this machine that has the commit which `entries` record for the submodule at `folder`. */
export async function findSubmodule(
  top: string,
  folder: string,
  entries: Map<string, TreeEntry>,
): Promise<string | undefined> {
  const { repository, object } = entries.get(folder) as TreeEntry;
  const candidates = existsSync(path.join(top, folder, '.git')) ? [path.join(top, folder)] : [];
  for (const { index } of `/${folder}`.matchAll(/\//g)) {
    const list = entries.get(`${folder.slice(0, index)}.gitmodules`);
    const name = list?.repository === repository && (await nameOf(folder.slice(index), list));
    if (name) candidates.push(...(await storedModules(repository)).map((store) => path.join(store, name)));
  }
  for (const candidate of candidates.filter(existsSync)) {
    if ((await git(candidate, '--work-tree=.', 'cat-file', '-e', `${object}^{tree}`)) !== undefined) return candidate;
  }
  return undefined;
}

const isEmpty = (folder: string) => !existsSync(`${folder}/`) || readdirSync(folder).length === 0;

/** The project paths of the submodules that the working tree has only an empty folder for, or none. */
export async function unfetchedSubmodules(root: string): Promise<string[]> {
  const index = (await gitOrRefuse(root, 'ls-files', '--stage', '-z')) ?? '';
  const folders = [...index.matchAll(/(?:^|\0)160000 [^\t]*\t([^\0]*)/g)].map(([, folder = '']) => folder);
  const found = folders.map(async (folder) =>
    existsSync(path.join(root, folder, '.git'))
      ? (await unfetchedSubmodules(path.join(root, folder))).map((inner) => `${folder}/${inner}`)
      : isEmpty(path.join(root, folder))
        ? [folder]
        : [],
  );
  return (await Promise.all(found)).flat();
}
