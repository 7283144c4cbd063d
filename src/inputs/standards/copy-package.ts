import * as fs from 'node:fs';
import path from 'node:path';
import { messageOf, type Place, problem, Refusal } from '../../model/diagnostic.ts';
import { COPIED_STANDARDS } from '../../model/standard.ts';
import { packageFiles } from './package-files.ts';

const entryAt = (file: string) => fs.lstatSync(file, { throwIfNoEntry: false });

/** Anything more in the copy counts too, since a check could load it. */
function isExactCopy(copy: string, home: string, files: string[]): boolean {
  if (!entryAt(copy)?.isDirectory()) return false;
  const entries = fs.readdirSync(copy, { recursive: true, withFileTypes: true }).filter((one) => !one.isDirectory());
  const isSame = (file: string) =>
    entryAt(path.join(copy, file))?.isFile() &&
    fs.readFileSync(path.join(copy, file)).equals(fs.readFileSync(path.join(home, file)));
  return entries.length === files.length && files.every(isSame);
}

function makePlainFolder(root: string, folder: string): void {
  const absolute = path.join(root, folder);
  if (entryAt(absolute)?.isDirectory() === false) throw new Error(`${folder} is not a plain folder`);
  fs.mkdirSync(absolute, { recursive: true });
}

function replace(copy: string, home: string, files: string[]): void {
  const fresh = fs.mkdtempSync(`${copy}.new-`);
  try {
    fs.chmodSync(fresh, 0o755);
    for (const file of files) {
      fs.mkdirSync(path.dirname(path.join(fresh, file)), { recursive: true });
      fs.copyFileSync(path.join(home, file), path.join(fresh, file));
    }
    // Another run in this project may have got there first.
    if (isExactCopy(copy, home, files)) return;
    fs.rmSync(copy, { recursive: true, force: true });
    fs.renameSync(fresh, copy);
  } catch (error) {
    if (!isExactCopy(copy, home, files)) throw error;
  } finally {
    fs.rmSync(fresh, { recursive: true, force: true });
  }
}

/** Keeps a copy of a package inside the project, where git ignores it, and gives its project path. */
export function copyPackage(root: string, name: string, home: string, at: Place): string {
  const folder = `${COPIED_STANDARDS}/${name}`;
  try {
    for (const above of [path.posix.dirname(COPIED_STANDARDS), COPIED_STANDARDS]) makePlainFolder(root, above);
    const ignoreFile = path.join(root, COPIED_STANDARDS, '.gitignore');
    if (!entryAt(ignoreFile)) fs.writeFileSync(ignoreFile, '*\n');
    const files = packageFiles(home);
    if (!isExactCopy(path.join(root, folder), home, files)) replace(path.join(root, folder), home, files);
    return folder;
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    const message = `The standard "${name}" cannot be copied to ${folder} (${cause}).`;
    const hint = 'Its checks run from there. Make .upheld a plain folder that Upheld may write to.';
    throw new Refusal(problem('unwritable', message, hint, at));
  }
}
