/*
 * A value that the file alone does not settle. A parser puts one where the value would be, and is done:
 *
 *   attributes.region = new Unresolved('var.region', { why: 'it is an expression', line: 12 });
 *
 * Its reader takes the option `unresolved`, searches `withSourceTexts(data)` for secrets, and hands the data over:
 *
 *   return reading.handOver(label, data);
 *
 * The check then sees the source text, and nothing happens until it accesses that property. Code of Upheld's that
 * walks through handed-over data must do so inside `unnoticed()`.
 */

interface Details {
  /** A short clause, such as `it has the tag !Ref`. It goes into the lock, so it never quotes a value. */
  why: string;
  line?: number | undefined;
  /** What the file calls the value. By default, its key path in the data that is handed over. */
  name?: string | undefined;
}

export class Unresolved {
  readonly source: string;
  readonly details: Details;

  constructor(source: string, details: Details) {
    this.source = source;
    this.details = details;
  }

  /** A part of this value, or something that is made from it. */
  as(source: string): Unresolved {
    return new Unresolved(source, this.details);
  }
}

/** A deep copy of parsed data, with what `replace` gives for each unresolved value. */
export function copyOf<Data>(data: Data, replace: (value: Unresolved) => unknown = (value) => value): Data {
  function copy(value: object): unknown {
    if (Array.isArray(value)) return value.map((item) => (typeof item === 'object' && item ? copy(item) : item));
    if (value instanceof Unresolved) return replace(value);
    const fields: Record<string, unknown> = { ...value };
    for (const key in fields) {
      const field = fields[key];
      if (typeof field === 'object' && field) fields[key] = copy(field);
    }
    return fields;
  }
  return typeof data === 'object' && data ? (copy(data) as Data) : data;
}

export const withSourceTexts = <Data>(data: Data): Data => copyOf(data, ({ source }) => source);

/** A shallow copy of handed-over data. A spread would access each unresolved value, and leave only its text. */
export const withSameFields = (data: object): object =>
  Object.defineProperties(
    Array.isArray(data) ? [] : {},
    Object.getOwnPropertyDescriptors(data) as PropertyDescriptorMap,
  );
