import { setImmediate } from 'node:timers/promises';
import type { DraftReading } from '../collections.ts';
import type { Folder } from '../../../platform/folder.ts';
import { parseDocument } from '../parse-document.ts';
import { type DraftCache, writeDraft } from './draft-cache.ts';

export interface ParseQueue {
  folder: Folder;
  reading: DraftReading;
  cache: DraftCache;
  files: string[];
  /** Shared between threads: the index of the next file that nobody has taken. */
  next: Int32Array;
}

/** Parses and caches files until none is left. Drafts travel as JSON, so a fresh one equals a cached one. */
export async function drainQueue(queue: ParseQueue, deliver: (json: string) => void): Promise<void> {
  for (let file; (file = queue.files[Atomics.add(queue.next, 0, 1)]) !== undefined;) {
    const json = JSON.stringify(await parseDocument(queue.folder, file, queue.reading));
    writeDraft(queue.cache, file, json);
    deliver(json);
    await setImmediate();
  }
}
