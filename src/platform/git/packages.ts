import * as fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { messageOf } from '../../model/diagnostic.ts';
import { isInside, projectPath } from '../project-files.ts';
import { unreadableTree } from './objects.ts';
import type { Tree } from './tree.ts';
import { foldersUp } from '../paths.ts';

const MODULES = 'node_modules';
const LOCKS = ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'bun.lockb'];
/** Every kind of lock has a package's version and checksum within this many lines of its name. */
const LINES_OF_AN_ENTRY = 4;

const isFolder = (folder: string) => fs.existsSync(folder) && fs.statSync(folder).isDirectory();
const textOf = (file: string) => (fs.existsSync(file) ? fs.readFileSync(file, 'latin1').replaceAll('\r\n', '\n') : '');
const workingOf = ({ top }: Tree, exported: string) => path.join(top.working, path.relative(top.exported, exported));

/** A folder of the export and those above it, as far as the top of the repository. */
const upFrom = (tree: Tree, folder: string) => foldersUp(folder).filter((one) => isInside(tree.top.exported, one));

/** The installed package that a path lies in, as a path itself. */
export const packageOf = (file: string): string | undefined =>
  /^(?:.*?\/)??node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path.posix.normalize(file))?.[0];

/** The lock that governs a folder's packages, if the commit's differs from the working one in them, or in the one named. */
async function changedLock(tree: Tree, folder: string, name?: string): Promise<string | undefined> {
  const homes = upFrom(tree, folder);
  const locks = homes.flatMap((home) => LOCKS.map((lock) => path.join(home, lock)));
  const manifests = homes.map((home) => path.join(home, 'package.json'));
  await tree.add([...locks, ...manifests].map((file) => projectPath(tree.root, file)));
  const nearest = locks.find(fs.existsSync);
  const governing = nearest
    ? locks.filter((lock) => path.dirname(lock) === path.dirname(nearest) && fs.existsSync(lock))
    : manifests;
  const said = (file: string) =>
    textOf(file)
      .split('\n')
      .flatMap((line, at, lines) => (!name ? line : line.includes(name) ? lines.slice(at, at + LINES_OF_AN_ENTRY) : []))
      .join('\n');
  const changed = governing.find((file) => said(file) !== said(workingOf(tree, file)));
  return changed && projectPath(tree.root, changed);
}

function copyFile(source: string, target: string): void {
  try {
    fs.linkSync(source, target);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST')
      fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  }
}

/** A link into the repository, as to a workspace, leads into the export; the folders that such links need are returned. */
function copyFolder(tree: Tree, from: string, to: string): string[] {
  const linked: string[] = [];
  function copyLink(source: string, target: string) {
    const end = path.resolve(path.dirname(source), fs.readlinkSync(source));
    const [before, after] = isInside(from, end) ? [from, to] : [tree.top.working, tree.top.exported];
    const moved = isInside(before, end) ? path.join(after, path.relative(before, end)) : end;
    if (moved !== end && !path.relative(before, end).split(path.sep).includes(MODULES) && before !== from)
      linked.push(moved);
    if (fs.lstatSync(target, { throwIfNoEntry: false })) return;
    fs.symlinkSync(path.relative(path.dirname(target), moved), target, isFolder(end) ? 'junction' : 'file');
  }
  function copy(source: string, target: string) {
    fs.mkdirSync(target, { recursive: true });
    for (const entry of fs.readdirSync(source, { withFileTypes: true })) {
      if (entry.name === '.cache' && source === from) continue;
      const original = path.join(source, entry.name);
      const copied = path.join(target, entry.name);
      if (entry.isDirectory()) copy(original, copied);
      else if (entry.isSymbolicLink()) copyLink(original, copied);
      else if (entry.isFile()) copyFile(original, copied);
    }
  }
  try {
    copy(from, to);
  } catch (error) {
    throw unreadableTree(
      `${MODULES} cannot be copied beside them (${messageOf(error)})`,
      'See that the temporary folder has room.',
    );
  }
  return linked;
}

/**
 * Puts one installed package, named by its project path, into the export, unless the commit has it.
 * Returns the package lock, if by that the commit had another version.
 */
export async function lendPackage(tree: Tree, checkout: string, folder: string): Promise<string | undefined> {
  const [source, target] = [path.resolve(checkout, folder), path.resolve(tree.root, folder)];
  if (!isInside(tree.top.exported, target) || !isFolder(source)) return undefined;
  await tree.addFolder(folder);
  if (fs.existsSync(target)) return undefined;
  const real = fs.realpathSync(source);
  const workspace = projectPath(tree.top.working, real);
  if (isInside(tree.top.working, real) && !packageOf(workspace)) {
    const committed = path.join(tree.top.exported, workspace);
    await tree.addFolder(projectPath(tree.root, committed));
    if (isFolder(committed)) copyFolder(tree, committed, target);
    return undefined;
  }
  copyFolder(tree, real, target);
  const [home = '', name] = `/${folder}`.split(`/${MODULES}/`);
  return changedLock(tree, path.join(tree.root, home), name);
}

/**
 * Gives the export a copy of each working `node_modules` in and above the project, and the workspaces that they link to
 * as the commit has them. Those whose package lock has changed are left out, unless `regardless`.
 */
export async function lendPackages(tree: Tree, regardless = false) {
  const manifests = globSync('**/package.json', {
    cwd: tree.root,
    ignore: [`**/${MODULES}/**`],
    followSymbolicLinks: false,
  });
  const homes = new Set([...upFrom(tree, tree.root), ...manifests.map((file) => path.join(tree.root, file, '..'))]);
  const changedLocks = new Set<string>();
  let hoisted = false;
  for (const home of homes) {
    const source = path.join(workingOf(tree, home), MODULES);
    if (!isFolder(source)) continue;
    const changed = regardless ? undefined : await changedLock(tree, home);
    if (changed) changedLocks.add(changed);
    if (changed) continue;
    await tree.addFolder(projectPath(tree.root, path.join(home, MODULES)));
    const workspaces = copyFolder(tree, fs.realpathSync(source), path.join(home, MODULES));
    for (const workspace of workspaces) {
      await tree.addFolder(projectPath(tree.root, workspace));
      if (isFolder(workspace)) homes.add(workspace);
    }
    hoisted ||= [home, ...workspaces].some((folder) => !isInside(tree.root, folder));
  }
  return { changedLocks: [...changedLocks], hoisted };
}
