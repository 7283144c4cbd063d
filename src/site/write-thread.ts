import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parentPort } from 'node:worker_threads';
import type { Write } from './writer.ts';

const holds = (file: string, content: Write['content']) =>
  typeof content === 'string' ? readFileSync(file, 'utf8') === content : readFileSync(file).equals(content);

parentPort?.on('message', (writes: Write[]) => {
  for (const { file, content, exists } of writes) {
    // Compared with the disk, not with a remembered hash, so a page that was edited by hand is put right.
    if (exists && holds(file, content)) continue;
    if (!exists) mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  parentPort?.postMessage('written');
});
