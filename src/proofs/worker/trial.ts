import { setTimeout as sleep } from 'node:timers/promises';
import { assertMeaningful, type Chain, chainOn } from './matchers.ts';
import { DEFAULT_WAIT_MS } from './page-matchers.ts';

export interface Polling {
  message?: string;
  /** In milliseconds; 5,000 by default. */
  timeout?: number;
  interval?: number;
  intervals?: number[];
}

export const isPromise = (value: unknown): value is Promise<unknown> =>
  typeof (value as { then?: unknown } | undefined)?.then === 'function';

export function apply(value: unknown, steps: string[], name: string, args: unknown[]): unknown {
  const chain = steps.reduce((outer, step) => outer[step] as Chain, chainOn(value));
  return (chain[name] as (...given: unknown[]) => unknown)(...args);
}

/** What one try at a matcher came to. */
export interface Trial {
  actual: unknown;
  failure?: { thrown: unknown };
  /** Set when the matcher compared an unresolved value. */
  isUndecided?: true;
}

export function attempt(actual: unknown, steps: string[], name: string, args: unknown[]): Trial {
  try {
    assertMeaningful(name, actual, args);
    apply(actual, steps, name, args);
    return { actual };
  } catch (thrown) {
    return { actual, failure: { thrown } };
  }
}

export async function settle(value: unknown, name: string, args: unknown[], judged: unknown): Promise<Trial> {
  let actual = value;
  const keep = (settled: unknown) => (actual = settled);
  if (isPromise(value)) value.then(keep, keep);
  try {
    await judged;
    assertMeaningful(name, actual, args);
    return { actual };
  } catch (thrown) {
    return { actual, failure: { thrown } };
  }
}

/** A read that throws is tried again too. If the last one throws, that is the check's error. */
export async function poll(read: () => unknown, polling: Polling, judge: (value: unknown) => Trial): Promise<Trial> {
  const { timeout = DEFAULT_WAIT_MS, interval = 50, intervals = [interval] } = polling;
  const deadline = performance.now() + timeout;
  for (let tries = 0; ; tries++) {
    const isLast = !(performance.now() < deadline);
    try {
      const trial = judge(await read());
      if (!trial.failure || isLast) return trial;
    } catch (thrown) {
      if (isLast) throw thrown;
    }
    await sleep(Math.max(0, Math.min(intervals[tries] ?? intervals.at(-1) ?? interval, deadline - performance.now())));
  }
}
