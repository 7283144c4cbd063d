import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { rmdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { isInside } from '../files/project-files.ts';
import { problem, Refusal } from '../model/diagnostic.ts';
import { staysInside, type Content } from './file-set.ts';
import type { Write } from './writer.ts';

/** Lists what Upheld wrote into a folder. Nothing else there is ever changed or removed. */
export const MANIFEST = '.upheld-site.json';

/** A folder that holds only these counts as empty. */
const HOUSEKEEPING = new Set(['.git', '.gitignore', '.gitkeep', '.DS_Store', 'Thumbs.db']);

const refusal = (message: string, hint = 'Give --out a new or empty folder.') =>
  new Refusal(problem('out-refused', message, hint));

/** Turns the file system's complaints about `out` into a refusal, and leaves other errors as they are. */
export function explained(error: unknown, out: string): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error;
  const hint = 'Check the path, its permissions and the free space.';
  return new Refusal(problem('out-unwritable', `The site cannot be written to ${out} (${error.message}).`, hint));
}

function readManifest(out: string): string[] | undefined {
  const manifest = path.join(out, MANIFEST);
  if (!existsSync(manifest)) return undefined;
  const text = readFileSync(manifest, 'utf8');
  try {
    const { files } = JSON.parse(text) as { files: string[] };
    if (files.every((file) => typeof file === 'string' && staysInside(file))) return files;
  } catch {
    // Refused below, like a list that leads out of the folder.
  }
  throw refusal(`${manifest} is damaged, so Upheld cannot tell which files are its own.`, 'Delete the folder.');
}

/** Throws a Refusal unless `out` is new, empty, or a site that Upheld wrote. */
export function assertWritable(out: string, root: string): void {
  try {
    if (!statSync(out, { throwIfNoEntry: false })) return;
    if (!statSync(out).isDirectory()) throw refusal(`${out} is a file, not a folder.`);
    if (isInside(realpathSync(out), realpathSync(root))) throw refusal(`${out} holds the project itself.`);
    const foreign = readManifest(out) ? undefined : readdirSync(out).find((name) => !HOUSEKEEPING.has(name));
    if (foreign !== undefined) throw refusal(`${out} holds files that Upheld did not write, such as ${foreign}.`);
  } catch (error) {
    throw explained(error, out);
  }
}

const parentOf = (file: string) => file.slice(0, Math.max(0, file.lastIndexOf('/')));

/** A folder that the site is written into, beside whatever else lies there. */
export class OutFolder {
  readonly #out: string;
  readonly #owned: Set<string>;
  /** What was found at each folder's path. */
  readonly #folders = new Map<string, 'folder' | 'absent' | 'other'>([['', 'folder']]);
  readonly #present = new Set<string>();

  constructor(out: string) {
    this.#out = out;
    this.#owned = new Set(readManifest(out));
  }

  /** Never looks through a link, which could lead out of the folder. */
  #look(folder: string): 'folder' | 'absent' | 'other' {
    let found = this.#folders.get(folder);
    if (found) return found;
    found = this.#look(parentOf(folder));
    if (found === 'folder') {
      const stats = lstatSync(`${this.#out}/${folder}`, { throwIfNoEntry: false });
      found = !stats ? 'absent' : stats.isDirectory() ? 'folder' : 'other';
    }
    this.#folders.set(folder, found);
    return found;
  }

  #kindOf(file: string): 'file' | 'absent' | 'other' {
    const parent = this.#look(parentOf(file));
    if (parent !== 'folder') return parent;
    const stats = lstatSync(`${this.#out}/${file}`, { throwIfNoEntry: false });
    return !stats ? 'absent' : stats.isFile() ? 'file' : 'other';
  }

  /** Those of `files` whose place is taken by something that Upheld did not write. */
  taken(files: string[]): string[] {
    // On a disk that ignores case, a renamed page is found under its old name.
    const wanted = new Set(files);
    const leaving = new Set([...this.#owned].filter((file) => !wanted.has(file)).map((file) => file.toLowerCase()));
    return files.filter((file) => {
      const kind = this.#kindOf(file);
      if (kind === 'file') this.#present.add(file);
      return kind === 'other' || (kind === 'file' && !this.#owned.has(file) && !leaving.has(file.toLowerCase()));
    });
  }

  has(file: string, content: Content): boolean {
    return this.#present.has(file) && readFileSync(`${this.#out}/${file}`).equals(Buffer.from(content));
  }

  /** Removes what the site no longer has, and claims `files` before they are written, so a crash disowns none. */
  claim(files: string[]): void {
    const wanted = new Set(files);
    const stale = [...this.#owned].filter((file) => !wanted.has(file));
    for (const file of stale) this.#remove(file);
    if (stale.length === 0 && this.#owned.size === wanted.size) return;
    mkdirSync(this.#out, { recursive: true });
    writeFileAtomic.sync(path.join(this.#out, MANIFEST), JSON.stringify({ files }), { fsync: false });
    // On a disk that ignores case, a file may just have gone under its old name.
    if (stale.length === 0) return;
    for (const file of this.#present) if (!existsSync(`${this.#out}/${file}`)) this.#present.delete(file);
  }

  #remove(file: string): void {
    if (this.#kindOf(file) !== 'file') return;
    rmSync(`${this.#out}/${file}`);
    for (let folder = parentOf(file); folder; folder = parentOf(folder)) {
      try {
        rmdirSync(`${this.#out}/${folder}`);
      } catch {
        return; // Something else is still in it.
      }
    }
  }

  writeOf(file: string, content: Content): Write {
    return { file: `${this.#out}/${file}`, content, exists: this.#present.has(file) };
  }
}
