import { existsSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { fetchCommit } from '../../platform/git/remote.ts';
import { openTree } from '../../platform/git/tree.ts';
import { isInside, projectPath } from '../../platform/project-files.ts';
import type { Scope } from '../../platform/scope.ts';

/** Every file and link below a folder. No link is followed. */
export const entriesBelow = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entriesBelow(path.join(folder, entry.name)) : path.join(folder, entry.name),
  );

/** A commit of another repository, as files in a temporary folder from which no link leads out. */
export async function fetchUpstream(url: string, ref: string, scope: Scope) {
  const { repository, commit } = await fetchCommit(url, ref, scope);
  const tree = await openTree(repository, commit, scope);
  await tree.addFolder('.');
  const { root } = tree;
  const strays = entriesBelow(root).filter((file) => !existsSync(file) || !isInside(root, realpathSync(file)));
  for (const link of strays) rmSync(link);
  const left = [...strays.map((link) => projectPath(root, link)), ...tree.absentSubmodules];
  const message = `These lead out of the repository, as links or submodules, and were not followed: ${left.slice(0, 10).join(', ')}.`;
  const diagnostics: Diagnostic[] =
    left.length > 0 ? [warning('not-imported', message, 'If one holds requirements, import its own repository.')] : [];
  return { root, commit, diagnostics };
}
