import { parentPort, workerData } from 'node:worker_threads';
import { drainQueue, type ParseQueue } from './parse-queue.ts';

await drainQueue(workerData as ParseQueue, (json) => parentPort?.postMessage(json));
