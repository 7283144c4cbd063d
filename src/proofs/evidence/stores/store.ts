import { createHash } from 'node:crypto';

export interface Digest {
  sha256: string;
  size: number;
}

/** `unknown` is a path that may not be looked at. Asking anything more about it stops the check. */
export type EntryKind = 'file' | 'folder' | 'unknown';

/** Where evidence comes from: the project, or an archive. Paths have forward slashes. */
export interface Store {
  /** How many archives deep it is. */
  depth: number;
  /** The one folder that holds all of an archive. Paths may leave it out. */
  topFolder?: string;
  /** Set for a text of the check's own, which a receipt must not pass off as a file of the project. */
  isText?: true;
  /** The path as receipts and messages show it. */
  label(file: string): string;
  /** Undefined only when the path is known to be absent. */
  kind(file: string): Exclude<EntryKind, 'unknown'> | undefined;
  list(folder: string): Map<string, EntryKind>;
  read(file: string, maxBytes: number): Promise<Buffer>;
  digest(file: string): Promise<Digest>;
}

export const receiptPath = (store: Store, file: string): string => (store.isText ? '<text>/' : '') + store.label(file);

export const digestOf = (bytes: Buffer): Digest => ({
  sha256: createHash('sha256').update(bytes).digest('hex'),
  size: bytes.length,
});
