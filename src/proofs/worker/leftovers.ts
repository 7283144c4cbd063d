import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 5;

/** What a check could change for the next one in the same worker. */
export const surroundingsOf = (): string => JSON.stringify([process.cwd(), process.env]);

/** Notes what is running now. The result waits for anything started since, and says whether some is still left. */
export function watchLeftovers(): (graceMs: number) => Promise<boolean> {
  const before = process.getActiveResourcesInfo().length;
  const anyLeft = () => process.getActiveResourcesInfo().length > before;
  return async (graceMs) => {
    const deadline = Date.now() + graceMs;
    await nextTurn();
    while (anyLeft()) {
      if (Date.now() >= deadline) return true;
      await sleep(POLL_MS);
    }
    return false;
  };
}
