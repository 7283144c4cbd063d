import { equals } from '@vitest/expect';
import type { Failure } from '../../model/check.ts';
import { unnoticed } from '../evidence/unresolved/unresolved-values.ts';
import { isMapping } from './compared-part.ts';

const isList = (value: unknown): value is unknown[] | Set<unknown> => Array.isArray(value) || value instanceof Set;

/** The items of a list, if the assertion says that it should have none. */
export function offendersIn(actual: unknown, matcher: string, [expected]: unknown[]): unknown[] | undefined {
  if (!isList(actual)) return undefined;
  const name = matcher.replace(/^resolves\./, '');
  const equalsNone =
    /^(toEqual|toStrictEqual|toMatchObject)$/.test(name) && isList(expected) && [...expected].length === 0;
  return equalsNone || (name === 'toHaveLength' && expected === 0) ? [...actual] : undefined;
}

/** A matcher such as `expect.any` is an object too, but is compared whole. */
const hasFields = (value: unknown): value is Record<string, unknown> =>
  isMapping(value) && !('asymmetricMatch' in value);

/** How many values keep a mapping from being as expected. Without the count, one known to be wrong would hide the rest. */
export function differencesIn(given: unknown, matcher: string, [wanted]: unknown[]): number | undefined {
  const [, kind] = /^(?:resolves\.)?to(Equal|StrictEqual|MatchObject)$/.exec(matcher) ?? [];
  if (!kind || !hasFields(wanted)) return undefined;
  const met = new Set<object>();
  function count(actual: unknown, expected: unknown): number {
    if (isList(actual) && isList(expected) && [...expected].length === 0) return [...actual].length;
    if (!hasFields(expected) || met.has(expected)) return equals(actual, expected) ? 0 : 1;
    const fields = hasFields(actual) ? actual : {};
    const keys = new Set([...Object.keys(expected), ...(kind === 'MatchObject' ? [] : Object.keys(fields))]);
    met.add(expected);
    const total = [...keys].reduce(
      (sum, key) => sum + count(key in fields ? fields[key] : undefined, expected[key]),
      0,
    );
    met.delete(expected);
    return total;
  }
  return unnoticed(() => count(given, wanted)) || undefined;
}

/** A failure that has come up for the first time, with the item of a list that it stands for. */
export interface Offence {
  failure: Failure;
  offender: { value: unknown; index: number } | undefined;
}

/** Every failure of one run of a check, counted by name. */
export class FailureList {
  private readonly byName = new Map<string, Failure>();

  /** Adds a failure for each offender, or one that counts `times` where there are none. */
  add(subject: string | undefined, label: string, offenders: unknown[] = [], times = 1): Offence[] {
    const all = offenders.length > 0 ? offenders.map((value, index) => ({ value, index })) : [undefined];
    return all.flatMap((offender) => {
      const item = typeof offender?.value === 'string' ? offender.value : undefined;
      const name = JSON.stringify([subject, label, item]);
      const failure = this.byName.get(name) ?? {
        ...(subject !== undefined && { subject }),
        label,
        ...(item !== undefined && { item }),
        count: 0,
      };
      this.byName.set(name, failure);
      failure.count += times;
      return failure.count === times ? { failure, offender } : [];
    });
  }

  list(): Failure[] {
    return [...this.byName.values()];
  }
}
