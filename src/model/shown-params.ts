import { markOf } from './lock-form.ts';

const MARKED = /\[redacted\].* \(mark ([\da-f]{4})\)$/s;

/** What a report has in place of a parameter's value that holds a secret. The mark shows when that has changed. */
export const markedParam = (shown: string, value: unknown): string => `${shown} (mark ${markOf(String(value))})`;

const markIn = (value: unknown) => (typeof value === 'string' ? MARKED.exec(value)?.[1] : undefined);

const isNested = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Whether two `params` are equal, though either may have its secrets hidden. */
export function sameParams(a: unknown, b: unknown): boolean {
  if (isNested(a) && isNested(b)) {
    const keys = Object.keys({ ...a, ...b });
    return Array.isArray(a) === Array.isArray(b) && keys.every((key) => sameParams(a[key], b[key]));
  }
  const [one, other] = [markIn(a), markIn(b)];
  // JSON has one spelling for values that YAML tells apart, such as .inf and null.
  if (!one && !other) return JSON.stringify(a) === JSON.stringify(b);
  return (one ?? markOf(String(a))) === (other ?? markOf(String(b)));
}
