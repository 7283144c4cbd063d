import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { problem, Refusal } from '../../../model/diagnostic.ts';

export const CACHE_FOLDER = '.upheld/cache';

const entryAt = (file: string) => lstatSync(file, { throwIfNoEntry: false });

/** The cache is mounted writable, so a link there would hand checks whatever it points at. */
export function refuseDivertedCache(root: string): void {
  for (const file of [path.posix.dirname(CACHE_FOLDER), CACHE_FOLDER]) {
    if (entryAt(path.join(root, file))?.isDirectory() === false) {
      const hint = 'Remove it. Upheld keeps toolchain caches there, and does not follow a link.';
      throw new Refusal(problem('cache-diverted', `${file} is not a plain folder.`, hint, { file }));
    }
  }
}

/** Returns the cache's path, or undefined where the project cannot be written; preflight then shows that. */
export function makeCache(root: string, subfolders: string[]): string | undefined {
  refuseDivertedCache(root);
  const cache = path.join(root, CACHE_FOLDER);
  try {
    mkdirSync(cache, { recursive: true });
    // Earlier checks could write here, so no link is followed.
    const ignoreFile = path.join(cache, '.gitignore');
    if (!entryAt(ignoreFile)) writeFileSync(ignoreFile, '*\n', { flag: 'wx' });
    for (const folder of subfolders.map((name) => path.join(cache, name))) {
      if (entryAt(folder)?.isDirectory()) continue;
      rmSync(folder, { force: true });
      mkdirSync(folder);
    }
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (['EROFS', 'EACCES', 'EPERM'].includes(code)) return undefined;
    // Another run in this project got there first.
    if (code !== 'EEXIST') throw error;
  }
  return cache;
}
