import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { RunVariant } from '../../model/worker-protocol.ts';

/** Writes a run's `files` to scratch, and joins them with its `swaps`, whose stand-ins may be among them. */
export function layStandIns({ swaps = {}, files }: RunVariant, scratch: string) {
  if (!files || Object.keys(files).length === 0) return { swaps, remove: () => undefined };
  const folder = mkdtempSync(path.join(scratch, 'stand-ins-'));
  const laid = new Map<string, string | null>();
  for (const [file, content] of Object.entries(files)) {
    const place = path.join(folder, String(laid.size));
    if (content !== null) writeFileSync(place, content, { encoding: 'base64', mode: 0o755 });
    laid.set(file, content === null ? null : place);
  }
  const standInFor = (other: string | null) => {
    const file = other && path.posix.normalize(other.replaceAll('\\', '/'));
    return file && laid.has(file) ? (laid.get(file) ?? null) : other;
  };
  const swapped = Object.entries(swaps).map(([file, other]) => [file, standInFor(other)] as const);
  return {
    swaps: Object.fromEntries([...laid, ...swapped]),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
