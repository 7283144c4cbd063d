import type { Mutation } from '../../model/worker-protocol.ts';
import { withSameFields } from '../evidence/unresolved/unresolved.ts';

type Container = Record<string, unknown>;
type Change = Pick<Mutation, 'kind' | 'to'>;

const MOST_LITERALS = 3;
const FIELD = { enumerable: true, configurable: true };

const isContainer = (value: unknown): value is Container =>
  Array.isArray(value) ||
  (typeof value === 'object' && !!value && [Object.prototype, null].includes(Object.getPrototypeOf(value)));

/** A copy of `value` with one change made. */
export function mutate(value: unknown, mutation: Mutation, depth = 0): unknown {
  const key = mutation.keys[depth];
  if (key === undefined)
    return mutation.kind === 'fill' && Array.isArray(value) ? [...value, mutation.to] : mutation.to;
  if (!isContainer(value)) return value;
  if (!Object.hasOwn(value, key)) return value;
  const copy = withSameFields(value);
  if (mutation.kind !== 'drop' || depth < mutation.keys.length - 1) {
    return Object.defineProperty(copy, key, {
      ...FIELD,
      writable: true,
      value: mutate(value[key], mutation, depth + 1),
    });
  }
  if (Array.isArray(copy)) copy.splice(Number(key), 1);
  else Reflect.deleteProperty(copy, key);
  return copy;
}

/** `literals` are values that the check compares with; only one of them can trip `not.toBe('open')`. */
function changesFor(value: unknown, literals: unknown[]): Change[] {
  const alter = (...others: unknown[]): Change[] =>
    [...new Set(others)].filter((to) => to !== value).map((to) => ({ kind: 'alter', to }));
  const like = (type: string) => literals.filter((literal) => typeof literal === type).slice(-MOST_LITERALS);
  if (typeof value === 'boolean') return [{ kind: 'flip', to: !value }];
  if (typeof value === 'number') return alter(value + 1, -1e15, 1e15, ...like('number'));
  if (typeof value === 'bigint') return alter(0, -1e300, 1e300);
  if (typeof value === 'string') return alter('~altered~', '', ...like('string'));
  if (Array.isArray(value)) {
    // A null item trips an assertion that the list is empty, but only crashes a loop that never ran before.
    const fills = [null, ...like('string')].map((item): Change => ({ kind: 'fill', to: item }));
    return value.length === 0 ? fills : [{ kind: 'empty', to: [] }, ...fills.slice(1)];
  }
  if (isContainer(value))
    return Object.keys(value).length === 0 ? [{ kind: 'fill', to: { altered: true } }] : [{ kind: 'empty', to: {} }];
  return alter('~altered~');
}

/** Watches which values of the evidence a check reads, and proposes changes to just those. */
export function createTracer() {
  const read = new Map<string, { path: string; keys: string[]; value: unknown }>();
  const literals: unknown[] = [];

  function watch(path: string, value: unknown, keys: string[]): unknown {
    read.set(JSON.stringify([path, keys]), { path, keys, value });
    if (!isContainer(value)) return value;
    const copy = (Array.isArray(value) ? [] : {}) as Container;
    for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
      const settle = (final: unknown) => Object.defineProperty(copy, key, { ...FIELD, writable: true, value: final });
      const get = () => settle(watch(path, field.value, [...keys, key]))[key];
      Object.defineProperty(copy, key, field.get || !field.enumerable ? field : { ...FIELD, get, set: settle });
    }
    return copy;
  }

  return {
    intercept: (path: string, value: unknown) => watch(path, value, []),
    onArguments: (values: unknown[]) => void literals.push(...values),
    mutations: (): Mutation[] | undefined =>
      read.size === 0
        ? undefined
        : [...read.values()].flatMap(({ path, keys, value }) => {
            const drop: Change[] = keys.length > 0 ? [{ kind: 'drop' }] : [];
            return [...changesFor(value, literals), ...drop].map((change) => ({ path, keys, ...change }));
          }),
  };
}
