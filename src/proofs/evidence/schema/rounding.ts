import { isRecord } from '../plain-data.ts';
import { withSameFields } from '../unresolved/unresolved.ts';

/** Numbers too large to stand for one integer, each with what it was made from. */
export type Rounded = Map<number, Set<number | bigint>>;

/** The value with each bigint as a number, which is all that a schema's validator knows. Only what changes is copied. */
export function rounded(value: unknown, large: Rounded): unknown {
  if (typeof value === 'bigint' || (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)) {
    large.set(Number(value), (large.get(Number(value)) ?? new Set()).add(value));
    return Number(value);
  }
  if (!Array.isArray(value) && !isRecord(value)) return value;
  let copy: object | undefined;
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const changed = rounded(item, large);
    if (Object.is(changed, item)) continue;
    copy ??= withSameFields(value);
    Object.defineProperty(copy, key, { value: changed });
  }
  return copy ?? value;
}

/** Whether rounding made a number of the data equal to one of the schema that it may differ from. */
export const areConfused = (data: Rounded, schema: Rounded): boolean =>
  [...data].some(
    ([number, origins]) => schema.has(number) && new Set([...origins, ...(schema.get(number) ?? [])]).size > 1,
  );
