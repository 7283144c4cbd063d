/** Works out the value for each key once, and gives it again after that. */
export function memoize<Key = void, Value = unknown>(valueOf: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, valueOf(key));
    return known.get(key) as Value;
  };
}
