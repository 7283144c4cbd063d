import { isRecord } from '../plain-data.ts';
import { Unresolved } from '../unresolved/unresolved.ts';

export type Fields = Record<string, unknown>;

/** A value that its tool would refuse. A reader makes it an error with the line of that value. */
export class Misshapen extends TypeError {
  readonly holder: object | undefined;
  readonly key: string | number | undefined;

  constructor(message: string, holder?: object, key?: string | number) {
    super(message);
    this.holder = holder;
    this.key = key;
  }
}

export const isMapping = (value: unknown): value is Fields => isRecord(value) && !(value instanceof Unresolved);

/** A key with no value counts as absent. */
export function mappingAt(holder: Fields, key: string): Fields | Unresolved | undefined {
  const value = holder[key] ?? undefined;
  if (value === undefined || isMapping(value) || value instanceof Unresolved) return value;
  throw new Misshapen(`"${key}" must be a mapping.`, holder, key);
}

export function listAt(holder: Fields, key: string): unknown[] | Unresolved {
  const value = holder[key] ?? [];
  if (Array.isArray(value) || value instanceof Unresolved) return value;
  throw new Misshapen(`"${key}" must be a list.`, holder, key);
}
