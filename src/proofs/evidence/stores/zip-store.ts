import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry } from 'yauzl';
import { messageOf } from '../../../model/diagnostic.ts';
import { counted, LIMITS, mebibytes } from '../limits.ts';
import type { EvidenceSession } from '../session.ts';
import { digestOf, type EntryKind, type Store } from './store.ts';

/** macOS writes UTF-8 names without saying so, and Windows writes backslashes. */
const nameOf = ({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry) =>
  isUtf8(fileNameRaw)
    ? fileNameRaw.toString().replaceAll('\\', '/')
    : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);

const normalised = (name: string) => path.posix.normalize(name.normalize('NFC')).replace(/\/$/, '');

const isLink = ({ externalFileAttributes }: Entry) => externalFileAttributes >>> 28 === 0xa;

export async function readIndex(bytes: Buffer) {
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  if (zip.entryCount > LIMITS.archiveMembers) {
    throw new Error(`it is over the limit of ${counted(LIMITS.archiveMembers)} members`);
  }
  const members = new Map<string, Entry>();
  const folders = new Map<string, Map<string, EntryKind>>([['.', new Map()]]);

  function enter(member: string, kind: EntryKind): void {
    if (member === '.') return;
    const [parent, name] = [path.posix.dirname(member), path.posix.basename(member)];
    if (!folders.has(parent)) enter(parent, 'folder');
    const earlier = folders.get(parent)?.get(name);
    if (earlier && (earlier === 'file' || kind === 'file')) {
      throw new Error(`it holds ${member} twice, so programs may disagree on its content`);
    }
    folders.get(parent)?.set(name, kind);
    if (kind === 'folder' && !earlier) folders.set(member, new Map());
  }

  let expanded = 0;
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    // Some download services list the top itself.
    if (name === '/') continue;
    if (yauzl.validateFileName(name) !== null) throw new Error(`its member ${name} leads out of the archive`);
    if (name.split('/').length > LIMITS.depth) throw new Error(`it nests deeper than the limit of ${LIMITS.depth}`);
    if ((expanded += entry.uncompressedSize) > LIMITS.archiveBytes) {
      throw new Error(`it expands past the limit of ${mebibytes(LIMITS.archiveBytes)}`);
    }
    enter(normalised(name), name.endsWith('/') ? 'folder' : 'file');
    if (!name.endsWith('/')) members.set(normalised(name), entry);
  }
  return { zip, members, folders };
}

/** Finder and Explorer put the folder itself into the archive, and Finder adds its own litter beside it. */
function topFolderOf(top: Map<string, EntryKind> = new Map()): string | undefined {
  const [only, ...others] = [...top].filter(([name]) => name !== '__MACOSX' && name !== '.DS_Store');
  return only?.[1] === 'folder' && others.length === 0 ? only[0] : undefined;
}

/** The members of an archive, read in memory. Nothing is ever extracted. */
export async function zipStore(
  session: EvidenceSession,
  archive: string,
  bytes: Buffer,
  depth: number,
): Promise<Store> {
  const refuse = (file: string, why: string) => session.stopError(`${file} ${why}`, { file });
  if (depth > LIMITS.archiveDepth) refuse(archive, `is nested past the limit of ${LIMITS.archiveDepth} archives.`);
  const { zip, members, folders } = await readIndex(bytes).catch((error: unknown) =>
    refuse(archive, `is refused as a zip archive: ${messageOf(error).replace(/\.$/, '')}.`),
  );

  const label = (file: string) => `${archive}!/${normalised(file)}`;
  const topFolder = topFolderOf(folders.get('.'));

  function inside(file: string): string {
    const member = normalised(file);
    if (yauzl.validateFileName(member || '/') !== null) {
      session.stopError(`${file} leads out of the archive ${archive}, and is refused.`);
    }
    return !topFolder || members.has(member) || folders.has(member) ? member : `${topFolder}/${member}`;
  }

  async function read(file: string, maxBytes: number): Promise<Buffer> {
    const entry = members.get(inside(file));
    if (!entry || isLink(entry)) return refuse(label(file), 'is not a regular file.');
    if (entry.isEncrypted()) refuse(label(file), 'is encrypted. Ask for the archive without a password.');
    if (entry.uncompressedSize > maxBytes) refuse(label(file), `expands past the limit of ${mebibytes(maxBytes)}.`);
    // The stream fails as soon as it yields more than the size that the entry declares.
    const content = await zip
      .openReadStreamPromise(entry)
      .then(buffer)
      .catch((error: unknown) => refuse(label(file), `cannot be unpacked: ${messageOf(error)}.`));
    if (crc32(content) !== entry.crc32) refuse(label(file), 'is damaged: its checksum does not match.');
    return content;
  }

  return {
    depth,
    topFolder,
    label,
    kind: (file) => (members.has(inside(file)) ? 'file' : folders.has(inside(file)) ? 'folder' : undefined),
    list: (folder) => new Map(folders.get(inside(folder))),
    read,
    digest: async (file) => digestOf(await read(file, LIMITS.fileBytes)),
  };
}
