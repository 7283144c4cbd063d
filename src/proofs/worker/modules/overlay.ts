import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { WorkerSetup } from '../../../model/worker-protocol.ts';

/** Writes the overlay to scratch, and gives the folder that mirrors the project's modules. */
export function layOverlay({ overlay, view }: WorkerSetup): string | undefined {
  if (!overlay) return undefined;
  const folder = path.join(view.scratch, 'overlay');
  mkdirSync(folder, { recursive: true });
  for (const [file, content] of Object.entries({ ...overlay.aliases, ...overlay.modules })) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), content);
  }
  return folder;
}
