import fs from 'node:fs';
import path from 'node:path';
import { type Content, staysInside } from '../files/file-set.ts';

/** Opens the name of a swap's folder, which lies in the site's. */
export const SWAP_PREFIX = '.upheld-swap-';

const isLinkInto = (folder: string, file: string) =>
  fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() &&
  fs.readlinkSync(file).includes(`${path.basename(folder)}/now/`);

function withFolder(file: string): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  return file;
}

function removeWithEmptyFolders(out: string, file: string): void {
  fs.rmSync(`${out}/${file}`, { force: true });
  try {
    for (let folder = path.dirname(file); folder !== '.'; folder = path.dirname(folder))
      fs.rmdirSync(`${out}/${folder}`);
  } catch {
    // Something else is still in it.
  }
}

/** Turns each link of a swap into the file that it shows, and removes the swap. No step changes what a reader sees. */
function settle(out: string, folder: string): void {
  const list = fs.existsSync(`${folder}/files`) ? fs.readFileSync(`${folder}/files`, 'utf8') : '';
  for (const file of list.split('\0').filter(staysInside)) {
    if (!fs.existsSync(`${out}/${file}`)) removeWithEmptyFolders(out, file);
    else if (isLinkInto(folder, `${out}/${file}`)) fs.renameSync(`${folder}/now/${file}`, `${out}/${file}`);
  }
  // Under another name, a thread that is still staging files cannot add to it.
  fs.renameSync(folder, `${folder}~`);
  fs.rmSync(`${folder}~`, { recursive: true, force: true, maxRetries: 3 });
}

/** Clears up after builds that were killed. */
export function settleSwaps(out: string): void {
  for (const entry of fs.existsSync(out) ? fs.readdirSync(out, { withFileTypes: true }) : []) {
    if (entry.name.startsWith(SWAP_PREFIX) && entry.isDirectory()) settle(out, `${out}/${entry.name}`);
  }
}

/**
 * Changes many files of a folder at one instant. The folder itself cannot be exchanged, since it may be a mount point
 * and holds files of others. So each file is first made a link to its own old content, through one shared link, `now`.
 * Pointing `now` at the new content is a single rename.
 */
export class Swap {
  readonly #out: string;
  readonly #folder: string;
  /** Where the new files wait. */
  readonly staging: string;
  /** False on a disk without symbolic links, where the files change one after the other. */
  readonly isAtomic: boolean;

  constructor(out: string) {
    this.#out = out;
    this.#folder = fs.mkdtempSync(withFolder(`${out}/${SWAP_PREFIX}`));
    // A web server, which may be another user, reads through it.
    fs.chmodSync(this.#folder, 0o755);
    this.staging = `${this.#folder}/new`;
    for (const side of ['old', 'new']) fs.mkdirSync(`${this.#folder}/${side}`);
    this.isAtomic = process.platform !== 'win32' && this.#canLink();
  }

  #canLink(): boolean {
    try {
      fs.symlinkSync('old', `${this.#folder}/now`);
      fs.symlinkSync('new', `${this.#folder}/next`);
      return true;
    } catch (error) {
      if (/^(EPERM|ENOTSUP|ENOSYS|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? '')) return false;
      throw error;
    }
  }

  stage(file: string, content: Content): void {
    fs.writeFileSync(withFolder(`${this.staging}/${file}`), content);
  }

  /** Puts a staged folder in place ahead of the commit, if nothing is there yet, and says whether it did. */
  moveIfNew(folder: string): boolean {
    const [staged, place] = [`${this.staging}/${folder}`, `${this.#out}/${folder}`];
    if (!fs.existsSync(staged) || fs.existsSync(place)) return false;
    fs.renameSync(staged, withFolder(place));
    return true;
  }

  #keepOld(file: string): void {
    const [present, old] = [`${this.#out}/${file}`, `${this.#folder}/old/${file}`];
    if (!fs.existsSync(present)) return void withFolder(present);
    try {
      fs.linkSync(present, withFolder(old));
    } catch {
      fs.copyFileSync(present, old);
    }
  }

  /** Each file gets what is staged for it, or goes if nothing is. It never yields, so no signal handler splits it. */
  commit(files: string[]): void {
    // This fails if a later build has cleared the swap away, and with it all that was staged.
    fs.statSync(this.staging);
    if (!this.isAtomic) {
      for (const file of files) {
        if (!fs.existsSync(`${this.staging}/${file}`)) removeWithEmptyFolders(this.#out, file);
        else fs.renameSync(`${this.staging}/${file}`, withFolder(`${this.#out}/${file}`));
      }
      return;
    }
    fs.writeFileSync(`${this.#folder}/files`, files.join('\0'));
    for (const file of files) {
      this.#keepOld(file);
      const up = '../'.repeat(file.split('/').length - 1);
      fs.symlinkSync(`${up}${path.basename(this.#folder)}/now/${file}`, `${this.#folder}/link`);
      fs.renameSync(`${this.#folder}/link`, `${this.#out}/${file}`);
    }
    fs.renameSync(`${this.#folder}/next`, `${this.#folder}/now`);
  }

  /** Completes a swap that was committed, and undoes any other. */
  close(): void {
    if (fs.existsSync(this.#folder)) settle(this.#out, this.#folder);
  }
}

/** A file without content is removed. */
export function swapFiles(out: string, files: Map<string, Content | undefined>): void {
  const swap = new Swap(out);
  try {
    for (const [file, content] of files) if (content !== undefined) swap.stage(file, content);
    swap.commit([...files.keys()]);
  } finally {
    swap.close();
  }
}
