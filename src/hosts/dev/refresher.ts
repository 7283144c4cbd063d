import { setTimeout as sleep } from 'node:timers/promises';

/** Lets the several writes of one save arrive. */
const SETTLE_MS = 15;

/** `work` gets the paths that changed since it was last called. One runs at a time, and a newer change aborts it. */
export function createRefresher(work: (changed: string[], signal: AbortSignal) => Promise<void>) {
  const pending = new Set<string>();
  let latest = new AbortController();
  let running = Promise.resolve();
  let isClosed = false;

  async function run(signal: AbortSignal): Promise<void> {
    if (!signal.aborted) await sleep(SETTLE_MS);
    if (signal.aborted) return;
    const changed = [...pending];
    pending.clear();
    await work(changed, signal);
  }

  return {
    request(changed: string[]): void {
      if (isClosed) return;
      for (const file of changed) pending.add(file);
      latest.abort();
      const { signal } = (latest = new AbortController());
      running = running.then(() => run(signal));
    },
    /** Resolves when no run is going or waiting. */
    async settled(): Promise<void> {
      for (let awaited; awaited !== running;) await (awaited = running);
    },
    close(): Promise<void> {
      isClosed = true;
      latest.abort();
      return running;
    },
  };
}
