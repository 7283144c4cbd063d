import { AsyncLocalStorage } from 'node:async_hooks';

const memories = new AsyncLocalStorage<Map<string, unknown>>();

/** For a host that reads the project on every keystroke. It must pass a new memory whenever the disk has changed. */
export const withRecall = <Result>(memory: Map<string, unknown>, work: () => Result): Result =>
  memories.run(memory, work);

/** Does `read`, unless `withRecall` holds what it gave before. */
export function recall<Value>(key: string, read: () => Value): Value {
  const memory = memories.getStore();
  if (!memory) return read();
  if (!memory.has(key)) memory.set(key, read());
  return memory.get(key) as Value;
}
