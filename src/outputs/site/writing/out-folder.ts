import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../../../platform/project-files.ts';
import { attempt } from '../../../model/attempt.ts';
import { problem, Refusal } from '../../../model/diagnostic.ts';
import { MANIFEST, staysInside, type Content } from '../files/file-set.ts';
import { settleSwaps, SWAP_PREFIX } from './swap.ts';

/** The folder of the permalinks, which are most of a large site's files. */
export const PERMALINKS = 'r';

/** A folder that holds only these counts as empty. */
const HOUSEKEEPING = new Set(['.git', '.gitignore', '.gitkeep', '.DS_Store', 'Thumbs.db']);

const isForeign = (name: string) => !HOUSEKEEPING.has(name) && !name.startsWith(SWAP_PREFIX);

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
  const files = attempt(() => (JSON.parse(text) as { files: unknown }).files);
  if (Array.isArray(files) && files.every((file) => typeof file === 'string' && staysInside(file))) return files;
  throw refusal(`${manifest} is damaged, so Upheld cannot tell which files are its own.`, 'Delete the folder.');
}

/** A first build that was killed may leave links that lead nowhere yet, and folders that hold only those. */
function isUnsettled(out: string, name: string): boolean {
  if (!readdirSync(out).some((other) => other.startsWith(SWAP_PREFIX))) return false;
  const isVoid = (file: string): boolean =>
    !existsSync(file) || (lstatSync(file).isDirectory() && readdirSync(file).every((one) => isVoid(`${file}/${one}`)));
  return isVoid(`${out}/${name}`);
}

/** Throws a Refusal unless `out` is new, empty, or a site that Upheld wrote. */
export function assertWritable(out: string, root: string): void {
  try {
    if (!statSync(out, { throwIfNoEntry: false })) return;
    if (!statSync(out).isDirectory()) throw refusal(`${out} is a file, not a folder.`);
    if (isInside(realpathSync(out), realpathSync(root))) throw refusal(`${out} holds the project itself.`);
    const foreign = readManifest(out)
      ? undefined
      : readdirSync(out).find((name) => isForeign(name) && !isUnsettled(out, name));
    if (foreign !== undefined) throw refusal(`${out} holds files that Upheld did not write, such as ${foreign}.`);
  } catch (error) {
    throw explained(error, out);
  }
}

const parentOf = (file: string) => file.slice(0, Math.max(0, file.lastIndexOf('/')));

type Kind = 'file' | 'folder' | 'absent' | 'other';

const kindOf = (found?: Pick<Dirent, 'isFile' | 'isDirectory'>): Kind =>
  !found ? 'absent' : found.isFile() ? 'file' : found.isDirectory() ? 'folder' : 'other';

/** A folder that the site is written into, beside whatever else lies there. */
export class OutFolder {
  readonly #out: string;
  /** The files that its manifest lists; undefined where no site was written yet. */
  readonly owned: Set<string> | undefined;
  readonly #folders = new Map<string, Kind>();

  constructor(out: string) {
    settleSwaps(out);
    const files = readManifest(out);
    this.#out = out;
    this.owned = files && new Set(files);
    this.#folders.set('', existsSync(out) ? 'folder' : 'absent');
    // One listing spares a look at the folder of each permalink.
    if (this.#look(PERMALINKS) !== 'folder') return;
    for (const entry of readdirSync(`${out}/${PERMALINKS}`, { withFileTypes: true })) {
      this.#folders.set(`${PERMALINKS}/${entry.name}`, kindOf(entry));
    }
  }

  #look(folder: string): Kind {
    const found = this.#folders.get(folder) ?? this.kindOf(folder);
    this.#folders.set(folder, found);
    return found;
  }

  /** Never looks through a link, which could lead out of the folder. */
  kindOf(file: string): Kind {
    const parent = this.#look(parentOf(file));
    if (parent !== 'folder') return parent === 'absent' ? parent : 'other';
    return kindOf(lstatSync(`${this.#out}/${file}`, { throwIfNoEntry: false }));
  }

  /** Whether Upheld wrote it, and its folder still stands. */
  isOwn(file: string): boolean {
    return !!this.owned?.has(file) && this.#look(parentOf(file)) === 'folder';
  }

  /** Its own files that are still there, but for `except`. */
  ownFiles(except?: ReadonlyMap<string, unknown>): string[] {
    return [...(this.owned ?? [])].filter((file) => !except?.has(file) && this.kindOf(file) === 'file');
  }

  has(file: string, content: Content): boolean {
    return this.kindOf(file) === 'file' && readFileSync(`${this.#out}/${file}`).equals(Buffer.from(content));
  }
}
