import { AsyncLocalStorage } from 'node:async_hooks';
import path from 'node:path';

/** By absolute path. It holds for one reading, so a run that goes on beside it sees only the disk. */
const buffers = new AsyncLocalStorage<Map<string, string>>();

/** Has the documents that `read` loads taken from an editor's texts, by project path, before the disk. */
export const withUnsaved = <Result>(root: string, texts: Map<string, string>, read: () => Result): Result =>
  buffers.run(new Map([...texts].map(([file, text]) => [path.join(root, file), text.replace(/^\uFEFF/, '')])), read);

export const unsavedText = (root: string, file: string): string | undefined =>
  buffers.getStore()?.get(path.join(root, file));

export const hasUnsaved = (): boolean => !!buffers.getStore()?.size;
