import path from 'node:path';
import { globSync } from 'tinyglobby';
import { LOCK_FILE } from '../../model/baseline.ts';
import { diagnosticsOf } from '../../model/diagnostic.ts';
import { memoize } from '../../model/memoize.ts';
import { SIGN_OFF_FILES } from '../../model/sign-off.ts';
import type { Hashes, SignOff } from '../../model/sign-off-record.ts';
import { isInside, readProjectFile, sha256 } from '../../platform/project-files.ts';

const LARGEST_FILE = 256 * 2 ** 20;

/** Git may check text out with either line end. As for git, text is what holds no NUL. */
export function portableHash(bytes: Buffer): string {
  const isPlain = bytes.includes(0) || !bytes.includes('\r\n');
  return sha256(isPlain ? bytes : Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
}

export const boundHash = (root: string, file: string): string =>
  portableHash(readProjectFile(root, file, LARGEST_FILE));

/** Signing and accepting write the files that are left out, so a sign-off about them would void itself. */
export const filesAbout = (root: string, glob: string): string[] =>
  globSync(glob, {
    cwd: root,
    dot: true,
    ignore: [SIGN_OFF_FILES, LOCK_FILE, '**/.git', '**/.upheld', '**/.DS_Store'].concat(
      glob.includes('node_modules') ? [] : '**/node_modules',
    ),
  })
    .filter((file) => isInside(root, path.resolve(root, file)))
    .sort();

export const hashesOf = (files: string[], hashOf: (file: string) => string): Hashes =>
  Object.fromEntries(files.map((file) => [file.normalize('NFC'), hashOf(file)]));

/** Gives the bound files of a sign-off that differ, came or went. Each file and glob is read once for all sign-offs. */
export function changeFinder(root: string): (signOff: SignOff) => string[] {
  const matching = memoize((glob: string) => filesAbout(root, glob));
  const hashOf = memoize((file: string) => {
    try {
      return boundHash(root, file);
    } catch (error) {
      return diagnosticsOf(error)[0]?.message ?? '';
    }
  });
  const differing = (signed: Hashes, files: string[]) => {
    const now = hashesOf(files, hashOf);
    return Object.keys({ ...signed, ...now }).filter((file) => signed[file] !== now[file]);
  };
  return ({ attachments = {}, about = [] }) => [
    ...new Set([
      ...differing(attachments, Object.keys(attachments)),
      ...about.flatMap(({ glob, files }) => differing(files, matching(glob))),
    ]),
  ];
}
