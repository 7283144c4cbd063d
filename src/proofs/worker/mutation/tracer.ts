import { type Literals, shapeOf } from '../../../model/survey.ts';
import type { Mutation } from '../../../model/worker-protocol.ts';
import { callersOf, moduleAt } from '../stack.ts';
import { additionsFrom, changesFor, changesFrom, resizingsFrom, type ValueChange } from './changes.ts';
import { type Container, FIELD, isContainer } from './mutate.ts';

/** Of the values with one shape, so many are also tried with the check's literals. */
const SAMPLES = 2;

interface Read {
  path: string;
  keys: string[];
  /** Undefined for a key that is absent. */
  value: unknown;
}

/**
 * Watches which values of the evidence a check reads, and proposes changes to just those.
 * With `literals` it also notes the keys that the check asks for in vain.
 */
export function createTracer(root: string, literals?: Literals) {
  const reads = new Map<string, Read>();
  const given: unknown[] = [];
  const note = (read: Read) => reads.set(JSON.stringify([read.path, read.keys]), read);

  function notingAbsent(mapping: Container, path: string, keys: string[]): Container {
    function get(target: Container, key: string | symbol) {
      // Matchers and formatters ask any object for keys such as `toJSON`.
      if (typeof key === 'string' && !(key in target) && moduleAt(root, callersOf(get, 1)[0]?.getFileName() ?? '')) {
        if (key !== 'then') note({ path, keys: [...keys, key], value: undefined });
      }
      return Reflect.get(target, key);
    }
    return new Proxy(mapping, { get });
  }

  function watch(path: string, value: unknown, keys: string[]): unknown {
    note({ path, keys, value });
    if (!isContainer(value)) return value;
    const copy = (Array.isArray(value) ? [] : {}) as Container;
    for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
      const settle = (final: unknown) => Object.defineProperty(copy, key, { ...FIELD, writable: true, value: final });
      const get = () => settle(watch(path, field.value, [...keys, key]))[key];
      Object.defineProperty(copy, key, field.get || !field.enumerable ? field : { ...FIELD, get, set: settle });
    }
    return literals && !Array.isArray(value) ? notingAbsent(copy, path, keys) : copy;
  }

  function changesOf({ keys, value }: Read, isSample: boolean): ValueChange[] {
    if (literals && value === undefined) return isSample ? additionsFrom(literals, given) : [];
    const suggested = literals && isSample ? [...changesFrom(literals, value), ...resizingsFrom(literals, value)] : [];
    return [...suggested, ...changesFor(value, given), ...(keys.length > 0 ? [{ kind: 'drop' as const }] : [])];
  }

  function mutations(secrets: string[]): Mutation[] {
    const counts = new Map<string, number>();
    return [...reads.values()].flatMap((read) => {
      const { path, keys, value } = read;
      const shape = shapeOf(read) + typeof value;
      counts.set(shape, (counts.get(shape) ?? 0) + 1);
      const isSample = (counts.get(shape) ?? 0) <= SAMPLES;
      const changes = changesOf(read, isSample).map((change): Mutation => ({ path, keys, ...change }));
      if (!literals) return changes;
      const facts = {
        ...(typeof value === 'number' && { from: value }),
        ...(typeof value !== 'object' && secrets.includes(String(value)) && { secret: true as const }),
      };
      const isEmptyList = isSample && Array.isArray(value) && value.length === 0;
      const firstItem: Mutation[] = isEmptyList ? [{ path, keys: [...keys, '0'], kind: 'add', to: {} }] : [];
      return [...changes.map((change) => Object.assign(change, facts)), ...firstItem];
    });
  }

  return {
    watch: (path: string, value: unknown) => watch(path, value, []),
    onArguments: (values: unknown[]) => void given.push(...values),
    /** Undefined when it read no structured evidence. */
    mutations: (secrets: string[]) => (reads.size === 0 ? undefined : mutations(secrets)),
  };
}
