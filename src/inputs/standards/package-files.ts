import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { LOCK_FILE } from '../../model/baseline.ts';
import { sha256 } from '../../platform/project-files.ts';

/** What lies in the folder where a package is written, and is no part of it. */
const BESIDE_A_PACKAGE = /^(\.(github|gitignore|gitattributes|upheld|npmrc|npmignore|env[^/]*)|[^/]*\.tgz)$/i;
const NEVER_A_PART = ['node_modules', '.git', '.DS_Store'];

const isBuiltSite = (folder: string) => existsSync(path.join(folder, '_upheld'));

/** The regular files of a package, by their sorted paths from its folder. No link is followed. */
export function packageFiles(home: string, below = ''): string[] {
  const files = readdirSync(path.join(home, below), { withFileTypes: true }).flatMap((entry) => {
    const file = below + entry.name;
    if (NEVER_A_PART.includes(entry.name) || BESIDE_A_PACKAGE.test(file) || file === LOCK_FILE) return [];
    if (entry.isDirectory()) return isBuiltSite(path.join(home, file)) ? [] : packageFiles(home, `${file}/`);
    return entry.isFile() ? file : [];
  });
  return files.sort();
}

/** One SHA-256 of the names and contents of these files. Line ends are left out, since a checkout may change them. */
export function digestOf(home: string, files: string[]): string {
  const hashOf = (file: string) => sha256(readFileSync(path.join(home, file), 'latin1').replaceAll('\r\n', '\n'));
  return sha256(JSON.stringify(files.map((file) => [file.normalize('NFC'), hashOf(file)])));
}
