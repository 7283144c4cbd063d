import { groupBy } from './group-by.ts';

/** The items that are left once each of `others` has taken one like it away. */
export function beyond<T>(items: T[], others: T[], keyOf: (item: T) => unknown = (item) => item): T[] {
  const unused = groupBy(others, keyOf);
  return items.filter((item) => !unused.get(keyOf(item))?.splice(-1).length);
}
