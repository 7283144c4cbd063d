import type { Untyped } from '../readers.ts';

/** Something that a reader of configuration lists. It also has every field that its file gives it. */
export interface Item {
  /** Stays the same when the file is edited elsewhere, so `each` can name the item by it. */
  id: string;
  file: string;
  [field: string]: Untyped;
}

/** Adds a field that is left out when the item is shown or compared, such as the way to its parent. */
export const link = (item: object, key: string, value: unknown): void =>
  void Object.defineProperty(item, key, { value, writable: true, configurable: true });
