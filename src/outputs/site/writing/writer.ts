import { on } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { libFolder } from '../../../platform/installation.ts';
import type { Content } from '../files/file-set.ts';

export interface Write {
  /** Its path in the site. */
  file: string;
  content: Content;
  mayExist: boolean;
}

export interface Folders {
  out: string;
  staging: string;
}

const BATCH_BYTES = 2 ** 18;
/** Bounds the memory that waits for a slow disk. */
const MOST_BATCHES_WAITING = 64;

/** Stages the files that differ, and names them. A thread does it, since the permalinks take as long as rendering. */
export async function stageChanged(writes: AsyncIterable<Write>, workerData: Folders): Promise<string[]> {
  const program = path.join(libFolder, 'outputs/site/writing/write-thread.js');
  const thread = new Worker(program, { execArgv: [], workerData });
  const changed: string[][] = [];
  const receipts = on(thread, 'message');
  let batch: Write[] = [];
  let [bytes, waiting] = [0, 0];

  async function send(mayWait: number): Promise<void> {
    thread.postMessage(batch);
    [batch, bytes] = [[], 0];
    for (waiting++; waiting > mayWait; waiting--) changed.push((await receipts.next()).value[0]);
  }

  try {
    for await (const write of writes) {
      batch.push(write);
      bytes += write.content.length;
      if (bytes >= BATCH_BYTES) await send(MOST_BATCHES_WAITING);
    }
    await send(0);
    return changed.flat();
  } finally {
    await thread.terminate();
  }
}
