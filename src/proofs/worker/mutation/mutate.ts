import type { Mutation } from '../../../model/worker-protocol.ts';
import { withSameFields } from '../../evidence/unresolved/unresolved.ts';

export type Container = Record<string, unknown>;

export const FIELD = { enumerable: true, configurable: true };

export const isContainer = (value: unknown): value is Container =>
  Array.isArray(value) ||
  (typeof value === 'object' && !!value && [Object.prototype, null].includes(Object.getPrototypeOf(value)));

function resized(value: unknown, length: number): unknown {
  if (!Array.isArray(value)) return String(value).padEnd(length, 'x').slice(0, length);
  return Array.from({ length }, (_, index) => value[index % value.length] as unknown);
}

/** A copy of `given` with one change made. */
export function mutate(given: unknown, mutation: Mutation, depth = 0): unknown {
  const key = mutation.keys[depth];
  if (key === undefined) {
    if (mutation.kind === 'resize') return resized(given, mutation.to as number);
    if (mutation.kind !== 'fill' || !isContainer(given)) return mutation.to;
    return Array.isArray(given) ? [...given, mutation.to] : Object.assign(withSameFields(given), mutation.to);
  }
  const adds = mutation.kind === 'add';
  const value = adds && given === undefined ? {} : given;
  if (!isContainer(value) || !(adds || Object.hasOwn(value, key))) return value;
  const copy = withSameFields(value);
  if (mutation.kind !== 'drop' || depth < mutation.keys.length - 1) {
    return Object.defineProperty(copy, key, {
      ...FIELD,
      ...(Object.getOwnPropertyDescriptor(value, key)?.enumerable === false && { enumerable: false }),
      writable: true,
      value: mutate(value[key], mutation, depth + 1),
    });
  }
  if (Array.isArray(copy)) copy.splice(Number(key), 1);
  else Reflect.deleteProperty(copy, key);
  return copy;
}
