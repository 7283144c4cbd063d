import module from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { drainQueue, type ParseQueue } from './parse-queue.ts';

// A thread does not inherit it, and the parsers are yet to load.
module.enableCompileCache?.();
await drainQueue(workerData as ParseQueue, (json) => parentPort?.postMessage(json));
