import { grouped } from '../../model/grouped.ts';
import { unnoticed } from '../evidence/unresolved/unresolved-values.ts';
import { formatValue } from './format-value.ts';

const LONGEST_SHORT_TEXT = 80;

const counted = (count: number, noun: string) => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

const isLongText = (value: unknown): value is string =>
  typeof value === 'string' && (value.length > LONGEST_SHORT_TEXT || value.trim().includes('\n'));

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

function lengthOf(value: unknown): number | undefined {
  if (value instanceof Set || value instanceof Map) return value.size;
  return Array.isArray(value) || value instanceof Uint8Array ? value.length : undefined;
}

/** A short value as it is, and only the size of any other. */
function sizeOf(value: unknown): string {
  if (isLongText(value)) return `a text of ${counted(value.length, 'character')}`;
  const items = lengthOf(value);
  if (items) return `a list of ${counted(items, 'item')}`;
  const keys = isMapping(value) ? Object.keys(value).length : 0;
  return keys > 0 ? `an object with ${counted(keys, 'key')}` : formatValue(value);
}

const withRest = (shown: string[], rest: number, noun: string) =>
  (rest > 0 ? [...shown, counted(rest, `more ${noun}`)] : shown).join(', ');

/** Stands in a pattern for a value that only had to be there. */
const ANY = { asymmetricMatch: () => true };
const DEEPEST = 12;

/** The part of `actual` that `pattern` speaks of. */
function matchedPart(actual: unknown, pattern: unknown, depth = 0): string {
  if (depth > DEEPEST) return sizeOf(actual);
  if (isMapping(pattern) && typeof pattern.asymmetricMatch === 'function') {
    const isSubset = isMapping(pattern.sample) && !pattern.inverse;
    return isSubset ? matchedPart(actual, pattern.sample, depth) : sizeOf(actual);
  }
  if (Array.isArray(actual) && Array.isArray(pattern)) {
    return `[${actual.map((item, index) => matchedPart(item, pattern[index], depth + 1)).join(', ')}]`;
  }
  if (!isMapping(pattern) || typeof actual !== 'object' || actual === null) return formatValue(actual);
  const keys = Object.keys(pattern).sort();
  const entries = keys.map(
    (key) =>
      `${JSON.stringify(key)}: ${matchedPart((actual as Record<string, unknown>)[key], pattern[key], depth + 1)}`,
  );
  const rest = Object.keys(actual).filter((key) => !Object.hasOwn(pattern, key));
  return `{${withRest(entries, rest.length, 'key')}}`;
}

/** The pattern that `toHaveProperty(path, value)` stands for. */
function propertyPattern(actual: unknown, [path, ...value]: unknown[]): unknown {
  const isOneKey = typeof path === 'string' && Object.hasOwn(Object(actual), path);
  const keys = Array.isArray(path) || isOneKey ? [path].flat() : (String(path).match(/[^.[\]]+/g) ?? []);
  return keys.reduceRight((inner, key) => ({ [String(key)]: inner }), value.length > 0 ? value[0] : ANY);
}

/** The dots tell redaction that the piece may be a part of a secret. */
function foundText(text: string, sought: unknown): string {
  const found = sought instanceof RegExp ? new RegExp(sought).exec(text)?.[0] : String(sought);
  if (!found || (sought instanceof RegExp && isLongText(found))) return sizeOf(text);
  return `${formatValue(`…${found}…`)} and ${counted(text.length - found.length, 'more character')}`;
}

function describeHeld(actual: unknown, matcher: string, args: unknown[]): string {
  const [expected] = args;
  const name = matcher.replace(/^(resolves|rejects)\./, '');
  if (/^to(Be|Equal|StrictEqual|MatchObject)$/.test(name)) return matchedPart(actual, expected);
  if (name === 'toHaveProperty' && isMapping(actual)) return matchedPart(actual, propertyPattern(actual, args));
  if (/^to(Contain|Match)$/.test(name) && isLongText(actual)) return foundText(actual, expected);
  const items = /^toContain(Equal)?$/.test(name) && lengthOf(actual);
  return items ? `[${withRest([formatValue(expected)], items - 1, 'item')}]` : sizeOf(actual);
}

/** What a passing assertion shows of its value: what was compared, and the size of the rest. */
export const comparedPart = (actual: unknown, matcher: string, args: unknown[]): string =>
  unnoticed(() => describeHeld(actual, matcher, args));
