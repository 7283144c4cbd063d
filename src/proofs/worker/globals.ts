/** Node turns some globals from getters into values when they are first read, so a getter's change says nothing. */
const LAZY = Symbol('lazy');

function snapshot(): Map<string, unknown> {
  const read = (name: string) => {
    const { value, get } = Object.getOwnPropertyDescriptor(globalThis, name) ?? {};
    return get ? LAZY : (value as unknown);
  };
  return new Map([...Object.keys(globalThis), 'Date'].map((name) => [name, read(name)]));
}

let known = snapshot();
let changed = false;

/** Whether the project's code has ever added or replaced a global, which the next file must not meet. */
export const globalsChanged = (): boolean =>
  (changed ||= [...snapshot()].some(
    ([name, value]) => !known.has(name) || (known.get(name) !== LAZY && !Object.is(known.get(name), value)),
  ));

/** A package is loaded once in a worker, so the globals that it sets up belong to every file. */
export function loadingPackage(load: () => unknown): unknown {
  globalsChanged();
  const adopt = () => void (known = snapshot());
  const loaded = load();
  if (loaded instanceof Promise) return loaded.finally(adopt);
  adopt();
  return loaded;
}
