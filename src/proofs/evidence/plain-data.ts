import { counted, LIMITS, mebibytes } from './limits.ts';
import { Unresolved } from './unresolved/unresolved.ts';
import { Malformed } from './formats/malformed.ts';

export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const isRecord = (value: unknown): value is Record<string, unknown> => isObject(value) && !Array.isArray(value);

export const tooDeep = (line?: number) => new Malformed(`nests deeper than the limit of ${LIMITS.depth}.`, line);

export const tooManyValues = () => new Malformed(`expands past the limit of ${counted(LIMITS.values)} values.`);

export const duplicateKey = (line: number) =>
  new Malformed('has a key twice in one mapping, so programs may disagree on its value. Remove one.', line);

/** Plain assignment would take the key `__proto__` for the prototype. */
export function setField(mapping: object, key: string, value: unknown): void {
  if (key !== '__proto__') (mapping as Record<string, unknown>)[key] = value;
  else Object.defineProperty(mapping, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Past 2^53 a number stands for several integers, so such an integer stays a bigint. */
export const exactInteger = (value: bigint): number | bigint =>
  Number.isSafeInteger(Number(value)) ? Number(value) : value;

/** A copy made of JSON's types and bigints, with aliases expanded and dates as ISO strings. */
export function plainData(parsed: unknown): unknown {
  let values = 0;
  let characters = 0;
  function copy(value: unknown, depth: number): unknown {
    if (depth > LIMITS.depth) throw tooDeep();
    if (++values > LIMITS.values) throw tooManyValues();
    if (typeof value === 'string' && (characters += value.length) > LIMITS.textBytes) {
      throw new Malformed(`expands past the limit of ${mebibytes(LIMITS.textBytes)}.`);
    }
    if (typeof value === 'bigint') return exactInteger(value);
    if (value instanceof Date) return value.toISOString();
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    if (!isRecord(value) || value instanceof Unresolved) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item, depth + 1)]));
  }
  return copy(parsed, 0);
}

export const optionalText = (value: unknown): string | undefined =>
  ['string', 'number', 'bigint'].includes(typeof value) && value !== '' ? String(value) : undefined;

/** An absent list is empty. Anything else in its place is refused, since it may hold what a check looks for. */
export function listOf(value: unknown, what: string): Record<string, unknown>[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value) && value.every(isRecord)) return value;
  throw new Malformed(`${what} is not a list of objects.`);
}
