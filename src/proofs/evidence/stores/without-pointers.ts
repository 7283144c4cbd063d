import { LFS_POINTER_BYTES, lfsObjectOf, unfetched } from '../../../model/lfs.ts';
import type { EvidenceSession } from '../session.ts';
import { digestOf, type Store } from './store.ts';

/** A store that blocks the check where it would hand over a git LFS pointer as the evidence itself. */
export function withoutPointers(session: EvidenceSession, store: Store): Store {
  async function read(file: string, maxBytes: number): Promise<Buffer> {
    const content = await store.read(file, maxBytes);
    if (lfsObjectOf(content) === undefined) return content;
    const path = store.label(file);
    session.receipt({ kind: 'read', path, ...digestOf(content) });
    return session.stopBlocked(unfetched(path));
  }

  return {
    ...store,
    read,
    async digest(file) {
      const digest = await store.digest(file);
      return digest.size < LFS_POINTER_BYTES ? digestOf(await read(file, LFS_POINTER_BYTES)) : digest;
    },
  };
}
