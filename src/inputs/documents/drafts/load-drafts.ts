import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { memoize } from '../../../model/memoize.ts';
import { libFolder } from '../../../platform/installation.ts';
import type { Folder } from '../../../platform/folder.ts';
import type { Collection } from '../collections.ts';
import type { Draft } from '../draft.ts';
import { outermost } from '../linking/pages.ts';
import type { ParseOptions } from '../parse-document.ts';
import { readSource } from '../source.ts';
import { type CachePlace, draftCache, draftReader, isOfSources } from './draft-cache.ts';
import type { ParseQueue } from './parse-queue.ts';

/** A thread has to load and warm up its own parsers, which pays only from about this much text. */
const CHARACTERS_PER_THREAD = 300_000;
const MOST_THREADS = 8;
/** From this many includes, it pays to parse a book first and its parts not at all. */
const INCLUDES_OF_A_BOOK = 20;

/** Drafts that a long-running process keeps between loads, by file. `key` tells how the file was read. */
export type DocumentMemory = Map<string, { key: string; draft: Draft }>;

const sharedCounter = () => new Int32Array(new SharedArrayBuffer(4));

function runWorker(queue: ParseQueue, deliver: (json: string) => void): Promise<unknown> {
  const program = path.join(libFolder, 'inputs/documents/drafts/parse-thread.js');
  const workerData = { ...queue, folder: { root: queue.folder.root, unsaved: queue.folder.unsaved } };
  return new Promise((resolve) => {
    // Parsers make much short-lived garbage, which a larger young generation collects cheaply.
    new Worker(program, { workerData, resourceLimits: { maxYoungGenerationSizeMb: 48 } })
      .on('message', deliver)
      .on('error', () => undefined)
      .on('exit', resolve);
  });
}

async function parseAll(job: Omit<ParseQueue, 'next'>, characters: number, drafts: Map<string, Draft>): Promise<void> {
  const deliver = (json: string) => {
    const draft = JSON.parse(json) as Draft;
    drafts.set(draft.file, draft);
  };
  const queue = { ...job, next: sharedCounter() };
  const threads = Math.min(availableParallelism(), MOST_THREADS, job.files.length, characters / CHARACTERS_PER_THREAD);
  const workers = Promise.allSettled(
    Array.from({ length: Math.floor(threads) - 1 }, async () => runWorker(queue, deliver)),
  );
  const { drainQueue } = await import('./parse-queue.ts');
  await drainQueue(queue, deliver);
  await workers;
  // What a failed worker took is parsed here.
  await drainQueue({ ...job, files: job.files.filter((file) => !drafts.has(file)), next: sharedCounter() }, deliver);
}

/** A draft for each file, in order, but for the parts of a book. A parser is loaded only if some file has changed. */
export async function loadDrafts(
  folder: Folder,
  { files, spec, reading }: Collection,
  place: CachePlace,
  memory: DocumentMemory | undefined,
  extendedFor: (file: string) => ParseOptions['extended'],
): Promise<Draft[]> {
  const cache = draftCache(place, reading);
  const look = memoize((file: string) => {
    const { fingerprint, text = '' } = readSource(folder, file);
    return { fingerprint, length: text.length, includes: text.split('include::').length - 1 };
  });
  const isCurrent = (draft: Draft) => isOfSources(draft, look);

  const drafts = new Map<string, Draft>();
  const readDraft = draftReader(cache);
  async function load(wanted: string[]): Promise<void> {
    for (const file of wanted) {
      const extended = extendedFor(file);
      if (extended) {
        // What an extension reads is not known, so its work is never cached.
        const { parseDocument } = await import('../parse-document.ts');
        drafts.set(file, await parseDocument(folder, file, { ...reading, extended }));
        continue;
      }
      const known = memory?.get(file);
      const draft = known?.key === cache.key && isCurrent(known.draft) ? known.draft : readDraft(file, isCurrent);
      if (draft) drafts.set(file, draft);
    }
    const changed = wanted.filter((file) => !drafts.has(file));
    const characters = changed.reduce((sum, file) => sum + look(file).length, 0);
    if (changed.length > 0) await parseAll({ folder, reading, cache, files: changed }, characters, drafts);
  }

  if (files.some((file) => look(file).includes >= INCLUDES_OF_A_BOOK)) {
    await load(files.filter((file) => look(file).includes > 0));
  }
  const { shown } = outermost([...drafts.values()], spec);
  await load(files.filter((file) => !drafts.has(file) && !shown.has(file)));
  for (const [file, draft] of drafts) memory?.set(file, { key: extendedFor(file) ? '' : cache.key, draft });
  return files.flatMap((file) => drafts.get(file) ?? []);
}
