import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onExit } from 'signal-exit';

/** Owns what one run opens, so that nothing outlives it. */
export interface Scope {
  signal?: AbortSignal | undefined;
  /** Frees something when the scope ends, the latest first. */
  defer(free: () => unknown): void;
  /** A new folder, which is removed when the scope or the process ends. */
  temporaryFolder(purpose: string): string;
}

export function openScope(signal?: AbortSignal): Scope & { close(): Promise<void> } {
  const deferred: (() => unknown)[] = [];
  return {
    signal,
    defer: (free) => void deferred.push(free),
    temporaryFolder(purpose) {
      const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), `upheld-${purpose}-`)));
      const remove = () => rmSync(folder, { recursive: true, force: true });
      deferred.push(onExit(remove), remove);
      return folder;
    },
    async close() {
      const faults: unknown[] = [];
      for (const free of deferred.splice(0).reverse()) {
        await Promise.resolve()
          .then(free)
          .catch((fault: unknown) => faults.push(fault));
      }
      if (faults.length > 0) throw faults[0];
    },
  };
}

/** An aborted run rejects with the signal's reason, whatever its work came to. */
export async function withScope<T>(signal: AbortSignal | undefined, work: (scope: Scope) => Promise<T>): Promise<T> {
  signal?.throwIfAborted();
  const scope = openScope(signal);
  try {
    return await work(scope);
  } finally {
    await scope.close();
    signal?.throwIfAborted();
  }
}
