import { LIMITS } from '../limits.ts';
import { parseEvents } from './jsonc.ts';
import { tooManyValues } from '../plain-data.ts';

const [QUOTE, BACKSLASH, COLON, COMMA, SPACE, BRACKET, BRACE] = [34, 92, 58, 44, 32, 91, 123];

/** The keys in parsed data; NaN if it nests too deep, or holds a number that may have been rounded. */
function countKeys(value: unknown, depth: number): number {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER ? NaN : 0;
  if (typeof value !== 'object' || value === null) return 0;
  if (depth >= LIMITS.depth) return NaN;
  let keys = 0;
  // Most values are strings, and a call for each would double the time.
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item !== 'string') keys += countKeys(item, depth + 1);
    return keys;
  }
  for (const key in value) {
    const item = (value as Record<string, unknown>)[key];
    keys += typeof item === 'string' ? 1 : 1 + countKeys(item, depth + 1);
  }
  return keys;
}

/** Colons after a quote: one for each key, and a few more where a string starts with one or holds JSON. */
function mostKeys(text: string): number {
  let keys = 0;
  for (let at = text.indexOf(':'); at >= 0; at = text.indexOf(':', at + 1)) {
    const before = text.charCodeAt(at - 1);
    if (before === QUOTE || before <= SPACE) keys++;
  }
  return keys;
}

/** Slower than `mostKeys`, but exact in its keys. An empty list or mapping counts as two values. */
function census(text: string): { keys: number; values: number } {
  let [keys, values] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === COLON) keys++;
    else if (code === COMMA || code === BRACKET || code === BRACE) values++;
    else if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    }
  }
  return { keys, values };
}

/** `JSON.parse` lets the last of two keys win, so its value stands only if it has every key that the text has. */
export function parse(text: string): unknown {
  // A shorter text cannot hold too many, and a longer one must be refused before it fills the heap.
  const counts = text.length > 2 * LIMITS.values ? census(text) : undefined;
  if (counts && counts.values > LIMITS.values) throw tooManyValues();
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return parseEvents(text);
  }
  const keys = countKeys(value, 0);
  if (keys === (counts?.keys ?? mostKeys(text)) || keys === census(text).keys) return value;
  // eslint-disable-next-line no-useless-assignment -- frees the first reading before the second is built
  value = undefined;
  return parseEvents(text);
}
