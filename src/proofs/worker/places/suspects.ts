import { equals } from '@vitest/expect';
import type { Origin } from '../../evidence/places/origin.ts';
import { isObject } from '../../evidence/plain-data.ts';
import { mentions } from '../subject-tally.ts';
import type { Read, Reads } from './read-trace.ts';

/** A failed call of `expect`. */
export interface FailedExpect {
  actual: unknown;
  matcher: string;
  args: unknown[];
  label: string;
  /** Absent unless the run is traced. */
  reads: Reads | undefined;
}

type Fields = Record<string, unknown>;

/** These turn a list into one answer, which is then about the list, and not about the item that was read last. */
const SUMMING_UP = new Set(['some', 'every', 'includes', 'indexOf', 'join']);
/** The same holds for these where they find nothing, give a list, or are counted. */
const SEARCHING = new Set(['find', 'findLast', 'filter', 'map', 'flatMap']);

const isPattern = (value: unknown): value is Fields => isObject(value) && !('asymmetricMatch' in value);

/** The path to the first value that differs. With `isSubset`, keys that `expected` lacks don't count. */
function firstDifference(actual: unknown, expected: unknown, isSubset: boolean): string[] | undefined {
  if (!isObject(actual) || !isPattern(expected)) return equals(actual, expected) ? undefined : [];
  const others = isSubset && !Array.isArray(actual) ? [] : Object.keys(actual);
  for (const key of new Set([...Object.keys(expected), ...others])) {
    const deeper = firstDifference((actual as Fields)[key], expected[key], isSubset);
    if (deeper) return [key, ...deeper];
  }
  return undefined;
}

/** The part of a mapping or a list that the matcher objects to. */
function keysAtFault(actual: object, matcher: string, [expected]: unknown[]): string[] {
  if (/^to(Equal|StrictEqual|MatchObject)$/.test(matcher)) {
    return firstDifference(actual, expected, matcher === 'toMatchObject') ?? [];
  }
  if (matcher.endsWith('toHaveProperty')) {
    const isDotted = typeof expected === 'string' && !Object.hasOwn(actual, expected);
    return isDotted ? (expected.match(/[^.[\]]+/g) ?? []) : [expected].flat().map(String);
  }
  if (!/^not\.toContain(Equal)?$/.test(matcher) || !Array.isArray(actual)) return [];
  return [String(actual.findIndex((item) => equals(item, expected)))];
}

/** The read that a number, a text or a boolean came from, or was worked out from. */
function readBehind(value: unknown, label: string, { fresh, earlier }: Reads, sourceLine: () => string) {
  const gaveIt = (read: Read) => Object.is(read.value, value);
  const isForLabel = (read: Read) => typeof read.value === 'string' && read.value !== '' && label.includes(read.value);
  const leaves = fresh.filter(
    (read) => gaveIt(read) || !(isObject(read.value) || read.value instanceof Function || isForLabel(read)),
  );
  const last = leaves.at(-1);
  const summed = fresh.findLast((read) => read.value instanceof Function && SUMMING_UP.has(read.key));
  // Most assertions read one value, just before, and need not pay for a look at their source.
  if (!summed && last && leaves.length === 1 && gaveIt(last)) return last;

  const line = sourceLine();
  const isNamed = (read: Read) => mentions(line, read.key);
  if (summed && isNamed(summed)) return summed;
  const isOfList = value === undefined || Array.isArray(value) || /\)\.length\b/.test(line);
  const searched = fresh.findLast((read) => read.value instanceof Function && SEARCHING.has(read.key));
  if (searched && isNamed(searched) && isOfList && !(last && gaveIt(last))) return searched;
  // Of equal values that were read long ago, none is more likely than another.
  const alike = earlier.filter(gaveIt);
  const likely = alike.filter(({ holder }) => holder === earlier.at(-1)?.holder || alike.length === 1);
  return (
    leaves.findLast((read) => gaveIt(read) && mentions(label, read.key)) ??
    leaves.findLast((read) => gaveIt(read) && isNamed(read)) ??
    leaves.findLast(isNamed) ??
    likely.findLast(isNamed) ??
    leaves.findLast(gaveIt) ??
    last ??
    likely.at(-1) ??
    // It only listed the keys of a mapping.
    fresh.findLast((read) => isObject(read.value) && isNamed(read))
  );
}

/**
 * Where the value that failed may have come from, best guess first. A mapping or a list is known by its identity.
 * Any other value has none, so it is matched with what the check read just before.
 */
export function* suspectsOf(failed: FailedExpect, sourceLine: () => string): Generator<Origin> {
  const { actual, matcher, args, label, reads } = failed;
  // Comparing again could touch an unresolved value, which must not happen in a run that counts.
  const keys = reads && isObject(actual) ? keysAtFault(actual, matcher, args) : [];
  if (isObject(actual)) yield [actual, ...keys];
  if (!reads) return;
  const value = keys.reduce((holder: unknown, key) => (holder as Fields | undefined)?.[key], actual);
  const read = readBehind(value, label, reads, sourceLine);
  if (read) yield [read.holder, read.key];
}

/** The same for each item of a list that should have been empty. */
export function offenderFinder({ actual, reads }: FailedExpect): (offender: unknown, index: number) => Origin[] {
  const byValue = new Map(reads?.all.toReversed().map((read) => [read.value, read]));
  return (offender, index) => {
    const read = typeof offender === 'string' && byValue.get(offender);
    const inList: Origin = [actual as object, index];
    return read ? [inList, [read.holder, read.key]] : [inList];
  };
}
