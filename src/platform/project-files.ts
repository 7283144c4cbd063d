import { hash } from 'node:crypto';
import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { messageOf, problem, Refusal } from '../model/diagnostic.ts';
import { FETCH_LFS, LFS_POINTER, lfsObjectOf } from '../model/lfs.ts';
import { isInside } from './paths.ts';

export const sha256 = (content: string | Uint8Array): string => hash('sha256', content);

export { isInside, projectPath } from './paths.ts';

/** Sorted project paths. A leading `!` excludes; case is ignored, so that `SPEC.MD` is not passed over. */
export const findFiles = (root: string, patterns: string[]): string[] =>
  globSync(patterns, {
    cwd: root,
    ignore: ['**/node_modules/**'],
    caseSensitiveMatch: false,
    expandDirectories: false,
  }).sort();

/** A broken link counts, so that it is reported and not taken for an absent file. */
export const hasEntry = (root: string, file: string): boolean =>
  !!lstatSync(path.join(root, file), { throwIfNoEntry: false });

/** The native one is three times as quick, but on other systems it may spell the root in another way. */
const realPathOf = process.platform === 'linux' ? realpathSync.native : realpathSync;

/** Reads a file of the project, whose `root` is a real path. Throws a Refusal that names the cause. */
export function readProjectFile(root: string, file: string, maxBytes: number): Buffer {
  const refuse = (code: string, message: string, hint: string) => new Refusal(problem(code, message, hint, { file }));
  try {
    const real = realPathOf(path.resolve(root, file));
    if (!isInside(root, real)) {
      throw refuse('outside-root', `${file} leads out of the project.`, 'Move the file into the project.');
    }
    const stats = statSync(real);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > maxBytes) {
      throw refuse('file-too-large', `${file} is over the limit of ${maxBytes / 2 ** 20} MiB.`, 'Split the file.');
    }
    return readFileSync(real);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    throw refuse('unreadable-file', `${file} cannot be read (${cause}).`, 'Check the path and its permissions.');
  }
}

/** As `readProjectFile`, where a git LFS pointer must not be taken for the content. */
export function readProjectContent(root: string, file: string, maxBytes: number): Buffer {
  const bytes = readProjectFile(root, file, maxBytes);
  if (lfsObjectOf(bytes) === undefined) return bytes;
  throw new Refusal(problem('lfs-pointer', `${file} is ${LFS_POINTER}.`, FETCH_LFS, { file }));
}

/** As `readProjectContent`, for UTF-8 text; a byte-order mark is dropped. */
export function readProjectText(root: string, file: string, maxBytes: number): string {
  const bytes = readProjectContent(root, file, maxBytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(problem('not-utf8', `${file} is not valid UTF-8.`, 'Save it as UTF-8.', { file }));
  }
}
