import module from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import type { ParseQueue } from './parse-queue.ts';

// A thread does not inherit it, and the parsers are yet to load.
module.enableCompileCache?.();
const { drainQueue } = await import('./parse-queue.ts');
await drainQueue(workerData as ParseQueue, (json) => parentPort?.postMessage(json));
