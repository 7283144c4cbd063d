import path from 'node:path';
import type { EvidenceSession } from '../session.ts';
import type { Store } from './store.ts';

/** A store as a control or a trial sees it: each swapped path holds the content of its stand-in, or is absent. */
export function swappedStore(session: EvidenceSession, store: Store, project: Store): Store {
  const swaps = new Map(Object.entries(session.swaps).map(([file, standIn]) => [project.label(file), standIn]));
  if (swaps.size === 0) return store;

  function source(file: string): [Store, string] {
    const standIn = swaps.get(store.label(file));
    if (!standIn) return [store, file];
    // Taken for absent evidence, a mistyped stand-in could make the check fail, and so pass the control.
    if (project.kind(standIn) !== 'file') session.stopError(`${standIn}, named in rejects, is not a file.`);
    return [project, standIn];
  }

  return {
    ...store,
    kind(file) {
      if (swaps.get(store.label(file)) === null) return undefined;
      return source(file)[1] === file ? store.kind(file) : 'file';
    },
    list(folder) {
      const kinds = store.list(folder);
      const prefix = store.label(path.posix.join(folder, '_')).slice(0, -1);
      for (const [swapped, standIn] of swaps) {
        if (!swapped.startsWith(prefix) || swapped.includes('!/', prefix.length)) continue;
        const [name = '', ...below] = swapped.slice(prefix.length).split('/');
        if (standIn === null && below.length === 0) kinds.delete(name);
        else if (standIn !== null && !kinds.has(name)) kinds.set(name, below.length > 0 ? 'folder' : 'file');
      }
      return kinds;
    },
    read(file, maxBytes) {
      const [from, name] = source(file);
      return from.read(name, maxBytes);
    },
    digest(file) {
      const [from, name] = source(file);
      return from.digest(name);
    },
  };
}
