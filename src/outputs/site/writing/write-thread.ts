import { constants, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type { Folders, Write } from './writer.ts';

const { out, staging } = workerData as Folders;
const flag = (constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK) as unknown as string;

/** Compared with the disk, not with a remembered hash, so a page that was edited by hand is put right. */
function holds({ file, content }: Write): boolean {
  try {
    if (typeof content === 'string') return readFileSync(`${out}/${file}`, { encoding: 'utf8', flag }) === content;
    return readFileSync(`${out}/${file}`, { flag }).equals(content);
  } catch {
    return false;
  }
}

const folders = new Set(['.']);

/** It never makes the staging folder itself, so the writing ends once that is taken away. */
function makeFolder(folder: string): void {
  if (folders.has(folder)) return;
  makeFolder(path.dirname(folder));
  try {
    mkdirSync(`${staging}/${folder}`);
  } catch (error) {
    // On a disk that ignores case, two names may be one folder.
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  folders.add(folder);
}

parentPort?.on('message', (writes: Write[]) => {
  const changed = writes.filter((write) => !write.mayExist || !holds(write));
  for (const { file, content } of changed) {
    makeFolder(path.dirname(file));
    writeFileSync(`${staging}/${file}`, content);
  }
  parentPort?.postMessage(changed.map(({ file }) => file));
});
