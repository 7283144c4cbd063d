import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Identity, keysOf, type WorkerSetup } from '../../../model/worker-protocol.ts';

const folderOf = ({ view }: WorkerSetup, kind: 'modules' | 'data') => path.join(view.scratch, 'overlay', kind);

/** Writes the overlay to scratch, and gives the folder that mirrors the project's modules. */
export function layOverlay(setup: WorkerSetup): string | undefined {
  if (!setup.overlay) return undefined;
  const write = (folder: string, files: Record<string, string>, encoding: BufferEncoding) => {
    mkdirSync(folder, { recursive: true });
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
      writeFileSync(path.join(folder, file), content, encoding);
    }
  };
  write(folderOf(setup, 'modules'), { ...setup.overlay.aliases, ...setup.overlay.modules }, 'utf8');
  write(folderOf(setup, 'data'), setup.overlay.data, 'base64');
  return folderOf(setup, 'modules');
}

/** A run's swaps, with the overlay's schemas and controls in place of the project's. */
export function overlaidSwaps(
  setup: WorkerSetup,
  check: Identity,
  swaps: Record<string, string>,
): Record<string, string> {
  if (!setup.overlay) return swaps;
  const { data, schemas = {} } = setup.overlay;
  const laid = (file: string) => (Object.hasOwn(data, file) ? path.join(folderOf(setup, 'data'), file) : undefined);
  const own = keysOf(check).flatMap((key) => schemas[key] ?? []);
  const standIn = (bad: string) => laid(path.posix.normalize(bad.replaceAll('\\', '/'))) ?? bad;
  return Object.fromEntries([
    ...own.filter(laid).map((file) => [file, standIn(file)]),
    ...Object.entries(swaps).map(([good, bad]) => [good, standIn(bad)]),
  ]);
}
