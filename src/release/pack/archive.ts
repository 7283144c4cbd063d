import { readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { messageOf, problem, Refusal } from '../../model/diagnostic.ts';
import { type Members, PACKED } from '../../model/pack.ts';
import { LIMITS, mebibytes } from '../../proofs/evidence/limits.ts';
import { readIndex } from '../../proofs/evidence/stores/zip-store.ts';

/** It unpacks to one place on every system, fits a line of the sums, and gives git nothing to obey. */
export const isPackable = (name: string): boolean => !/[\p{Cc}\\]|(^|\/)(\.{0,2}|\.git[. ]*)(\/|$)/iu.test(name);

/** Every file of a zip. Throws an Error that says why not, before anything is unpacked where it can. */
export async function unzip(bytes: Buffer, unreadable?: Buffer): Promise<Members> {
  const { zip, members } = await readIndex(bytes);
  for (const [name, entry] of members) {
    if (entry.externalFileAttributes >>> 28 === 0xa) throw new Error(`its member ${name} is a link`);
    if (entry.isEncrypted()) throw new Error(`its member ${name} is encrypted`);
  }
  const files: Members = new Map();
  for (const [name, entry] of members) {
    // The stream fails as soon as it yields more than the size that the entry declares.
    const content = zip.openReadStreamPromise(entry).then(buffer);
    files.set(name, await (unreadable ? content.catch(() => unreadable) : content));
  }
  return files;
}

export const executablesIn = async (bytes: Buffer): Promise<Set<string>> =>
  new Set(
    [...(await readIndex(bytes)).members]
      .filter(([, entry]) => (entry.externalFileAttributes >>> 16) & 0o100)
      .map(([name]) => name),
  );

export const refusePack = (file: string, why: string): Refusal =>
  new Refusal(problem('unusable-pack', `${file} is refused: ${why}.`, 'Ask for the file that `upheld pack` wrote.'));

export function readInput(file: string): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > LIMITS.archiveBytes) throw new Error(`it is over the limit of ${mebibytes(LIMITS.archiveBytes)}`);
    return readFileSync(file);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    throw new Refusal(
      problem('unreadable-file', `${file} cannot be read (${cause}).`, 'Check the path and its permissions.'),
    );
  }
}

/** A pack's files, in memory. One that is too damaged to unpack gets a content that no sum fits. */
export async function readPack(file: string, bytes: Buffer): Promise<Members> {
  const members = await unzip(bytes, Buffer.from(crypto.randomUUID())).catch((error: unknown) => {
    throw refusePack(file, messageOf(error).replace(/\.$/, ''));
  });
  const odd = [...members.keys()].find((name) => !isPackable(name));
  if (odd !== undefined) throw refusePack(file, `no pack holds a member named ${JSON.stringify(odd)}`);
  if (members.has(PACKED.sums) || members.has(PACKED.manifest)) return members;
  throw refusePack(file, `it is not a pack, since it has neither ${PACKED.sums} nor ${PACKED.manifest} at its top`);
}
