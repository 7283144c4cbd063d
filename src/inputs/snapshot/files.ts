import { existsSync, realpathSync, statSync } from 'node:fs';
import { usage } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import { type Folder, readOnce } from '../../platform/folder.ts';
import { type RepositoryState, repositoryState, resolveCommit } from '../../platform/git/repository.ts';
import type { Tree } from '../../platform/git/tree.ts';
import { openScope, type Scope } from '../../platform/scope.ts';
import type { RunOptions } from '../options.ts';

/** Where a project's files come from: the working tree, a commit, a pack, or an editor's buffers over the tree. */
export interface ProjectFiles extends Folder {
  /** The folder in which git is asked, and whose cache is used. For a commit, `root` is a temporary copy. */
  checkout: string;
  /** For a commit: writes its files into `root` as they are asked for. */
  tree?: Tree;
  /** Set for the merge base, whose code nobody has vouched for. */
  isBase?: boolean;
  /** For a pack: where it holds each standard, and the digests that the packages had. */
  packed?: Pick<Report, 'standards' | 'packages'> | undefined;
  repository(): Promise<RepositoryState>;
}

export function realRoot(root: string): string {
  if (existsSync(root) && statSync(root).isDirectory()) return realpathSync(root);
  throw usage(`${root} is not a folder.`, "Give --root the project's folder.");
}

export function workingTree(given: string, editor: Omit<Folder, 'root'> = {}): ProjectFiles {
  const root = realRoot(given);
  const folder = { ...editor, root };
  return { ...folder, checkout: root, repository: () => readOnce(folder, 'repository', () => repositoryState(root)) };
}

/** `formerPrefix` is where the project was in that commit, if it has moved. */
export async function commitFiles(checkout: string, commit: string, scope: Scope = openScope(), formerPrefix?: string) {
  const { openTree } = await import('../../platform/git/tree.ts');
  const tree = await openTree(checkout, commit, scope, formerPrefix);
  const repository = async () => ({ commit, dirty: false, prefix: tree.prefix });
  return { root: tree.root, checkout, tree, repository } satisfies ProjectFiles;
}

/** The working tree, or with `at` the whole project as that commit has it. */
export async function filesOf({ root, at, scope }: Pick<RunOptions, 'root' | 'at' | 'scope'>): Promise<ProjectFiles> {
  if (at === undefined) return workingTree(root);
  const checkout = realRoot(root);
  const files = await commitFiles(checkout, await resolveCommit(checkout, at), scope);
  await files.tree.addFolder('.');
  return files;
}
