import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { type Place, problem, Refusal } from '../../model/diagnostic.ts';
import type { Report } from '../../model/report.ts';
import { BUILT_IN, isInstalled } from '../../model/standard.ts';
import type { Tree } from '../../platform/git/tree.ts';
import { pathWithin } from '../../platform/paths.ts';
import { copyPackage } from './copy-package.ts';
import { findPackage } from './find-package.ts';

/** The files of the project that uses the standards. */
export interface User {
  root: string;
  checkout: string;
  tree?: Tree | undefined;
  /** For a pack: where it holds each standard. Nothing that is installed on this machine is used. */
  packed?: Pick<Report, 'standards'> | undefined;
}

export interface Location {
  /** Its project path. */
  folder: string;
  /** Where its files can be read now. */
  home: string;
  /** Where the packages that it names are looked for from. */
  origin: string;
}

export const topOf = ({ root, checkout }: User): Location => ({ folder: '.', home: root, origin: checkout });

/** A commit does not hold what is installed, so that is read from the checkout. */
async function inProject(user: User, name: string, given: string, at: Place, origin?: string): Promise<Location> {
  const folder = pathWithin(user.root, path.resolve(user.root, given.replaceAll('\\', '/')));
  const outside = () => {
    const message = `The folder of the standard "${name}" must lie inside the project.`;
    return new Refusal(problem('outside-root', message, 'Use `package`, or copy it in with `upheld import`.', at));
  };
  if (!folder) throw outside();
  await user.tree?.addFolder(folder);
  const isFolder = (top: string) => statSync(path.join(top, folder), { throwIfNoEntry: false })?.isDirectory();
  const top = [user.root, ...(isInstalled(folder) ? [user.checkout] : [])].find(isFolder);
  if (top === undefined) {
    const hint = 'Correct its `folder`, install its package, or run `upheld import`.';
    throw new Refusal(problem('empty-standard', `The standard "${name}" has no folder ${folder}.`, hint, at));
  }
  const home = realpathSync(path.join(top, folder));
  if (pathWithin(top, home) === undefined) throw outside();
  return { folder, home, origin: origin ?? (isInstalled(folder) ? home : user.checkout) };
}

/** Finds a standard that the config in `parent` names. `taken` are the folders that other standards use. */
export async function locate(
  user: User,
  name: string,
  entry: { package?: string; folder: string },
  { parent, taken, at }: { parent: Location; taken: string[]; at: Place },
): Promise<Location> {
  const packed = user.packed?.standards?.[name]?.folder;
  if (packed !== undefined) return inProject(user, name, packed, at);
  if (entry.package === undefined) {
    const origin = parent.folder === '.' ? undefined : parent.origin;
    return inProject(user, name, path.posix.join(parent.folder, entry.folder), at, origin);
  }
  const found = findPackage(entry.package, parent.origin, at);
  const origin = realpathSync(found);
  const real = entry.package.startsWith(BUILT_IN) ? undefined : pathWithin(user.checkout, origin);
  // pnpm's real path holds the version, so the link is the steadier name. A workspace goes by its own folder.
  const folder = real && isInstalled(real) ? (pathWithin(user.checkout, found) ?? real) : real;
  if (folder && !taken.includes(folder)) return inProject(user, name, folder, at, origin);
  const copy = copyPackage(user.root, name, origin, at);
  return { folder: copy, home: path.join(user.root, copy), origin };
}
