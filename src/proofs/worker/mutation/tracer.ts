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

/** A reader gives each item that it lists an `id` and a `file`, which no edit of that file can change. */
const isMadeUp = ({ path, keys, value }: Read) =>
  /^(id|file)$/.test(keys.at(-1) ?? '') && typeof value === 'string' && `${value} `.startsWith(`${path} `);

/**
 * Watches which values of the evidence a check reads, and proposes changes to just those.
 * With `literals` it also notes the keys that the check asks for in vain.
 */
export function createTracer(root: string, literals?: Literals) {
  const reads = new Map<string, Read>();
  const given: unknown[] = [];
  let isPaused = false;

  function note(read: Read): void {
    if (!isPaused && !isMadeUp(read)) reads.set(JSON.stringify([read.path, read.keys]), read);
  }

  /** For a read that is no part of what the check judges, such as that of a subject's name. */
  function untraced<T>(work: () => T): T {
    isPaused = true;
    try {
      return work();
    } finally {
      isPaused = false;
    }
  }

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
    if (!isContainer(value)) return value;
    const copy = (Array.isArray(value) ? [] : {}) as Container;
    for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
      // A field that is not enumerable, such as the way from a container to its pod, stays so.
      const kind = { ...FIELD, enumerable: field.enumerable };
      const settle = (final: unknown) => Object.defineProperty(copy, key, { ...kind, writable: true, value: final });
      function get() {
        const read = { path, keys: [...keys, key], value: field.value as unknown };
        note(read);
        return isPaused && !isContainer(read.value) ? read.value : settle(watch(path, read.value, read.keys))[key];
      }
      Object.defineProperty(
        copy,
        key,
        field.get || (key === 'length' && Array.isArray(value)) ? field : { ...kind, get, set: settle },
      );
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
    watch(path: string, value: unknown): unknown {
      note({ path, keys: [], value });
      return watch(path, value, []);
    },
    untraced,
    onArguments: (values: unknown[]) => void given.push(...values),
    /** Undefined when it read no structured evidence. */
    mutations: (secrets: string[]) => (reads.size === 0 ? undefined : mutations(secrets)),
  };
}
