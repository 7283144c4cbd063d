/** From each key to the values that are paired with it, in order. */
export function groupPairs<Key, Value>(pairs: Iterable<readonly [Key, Value]>): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const [key, value] of pairs) if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  return groups;
}

/** The last item with each key, in the place of the first. By default, items that read alike are one. */
export const distinct = <T>(items: T[], keyOf: (item: T) => unknown = JSON.stringify): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
