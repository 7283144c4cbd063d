import type { LineOf } from '../places/origin.ts';
import { setField } from '../plain-data.ts';

/** What a parser made of a text, and where each part of it was written. */
export interface WithLines<Value = unknown> {
  value: Value;
  lineOf: LineOf;
}

/** Where a parser notes lines as it builds a value. */
export class Lines {
  private readonly ofItems = new Map<unknown, number>();
  private readonly ofKeys = new Map<unknown, Map<string, number>>();

  item<Item extends object>(item: Item, line: number): Item {
    this.ofItems.set(item, line);
    return item;
  }

  key(holder: object, key: string | number, line: number): void {
    this.ofKeys.set(holder, (this.ofKeys.get(holder) ?? new Map<string, number>()).set(String(key), line));
  }

  lineOfKey(holder: object, key: string): number | undefined {
    return this.ofKeys.get(holder)?.get(key);
  }

  /** Sets a field, and notes its line. */
  set(holder: object, key: string, value: unknown, line: number): void {
    setField(holder, key, value);
    this.key(holder, key, line);
  }

  placed<Value>(value: Value): WithLines<Value> {
    const lineOf: LineOf = (keys) => {
      let holder: unknown = value;
      let line = this.ofItems.get(holder) ?? 1;
      for (const key of keys) {
        if (typeof holder !== 'object' || holder === null || !Object.hasOwn(holder, key)) break;
        const next = (holder as Record<string, unknown>)[key];
        line = this.lineOfKey(holder, key) ?? this.ofItems.get(next) ?? line;
        holder = next;
      }
      return line;
    };
    return { value, lineOf };
  }
}

/** For a list whose items start on these lines. */
export function linesOfList(lines: number[], otherwise: number): LineOf {
  return ([index]) => lines[Number(index)] ?? otherwise;
}

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);
