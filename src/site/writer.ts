import { on } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { libFolder } from '../files/installation.ts';
import type { Content } from './file-set.ts';

export interface Write {
  /** An absolute path. */
  file: string;
  content: Content;
  exists: boolean;
}

const BATCH_BYTES = 2 ** 18;
/** Bounds the memory that waits for a slow disk. */
const MOST_BATCHES_WAITING = 128;

/** Writes the files that differ. A thread does it, since a folder for each permalink takes as long as rendering. */
export async function writeChanged(writes: AsyncIterable<Write>): Promise<void> {
  const thread = new Worker(path.join(libFolder, 'site/write-thread.js'), { execArgv: [] });
  const receipts = on(thread, 'message');
  let batch: Write[] = [];
  let [bytes, waiting] = [0, 0];

  async function send(mayWait: number): Promise<void> {
    thread.postMessage(batch);
    [batch, bytes] = [[], 0];
    for (waiting++; waiting > mayWait; waiting--) await receipts.next();
  }

  try {
    for await (const write of writes) {
      batch.push(write);
      bytes += write.content.length;
      if (bytes >= BATCH_BYTES) await send(MOST_BATCHES_WAITING);
    }
    await send(0);
  } finally {
    await thread.terminate();
  }
}
