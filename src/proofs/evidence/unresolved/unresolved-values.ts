import { formatPlace } from '../../../model/diagnostic.ts';
import { Unresolved } from './unresolved.ts';

/** The calls that led to an access, innermost first. */
export type CallTrace = NodeJS.CallSite[];

/** One unresolved value in the data that a check was given. */
export interface Handed {
  source: string;
  /** Records that the check depends on it. */
  touch(): void;
}

type OnAccess = (value: Handed) => unknown;

/** An assertion is only ever matched with the latest accesses. */
const MOST_TRACES = 100;

let intercepting: OnAccess | undefined;

/** While `work` runs, an access records nothing, and gives what `onAccess` returns. */
export function interceptingAccess<T>(onAccess: OnAccess, work: () => T): T {
  const before = intercepting;
  intercepting = onAccess;
  try {
    return work();
  } finally {
    intercepting = before;
  }
}

/** For work on a check's data that is not the check's own doing, such as printing it. */
export const unnoticed = <T>(work: () => T): T => interceptingAccess(({ source }) => source, work);

/** Has `get` answer for a field, until the check sets that field itself. */
export function watchField(holder: object, key: PropertyKey, get: () => unknown): void {
  const field = { enumerable: true, configurable: true };
  const set = (value: unknown) => Object.defineProperty(holder, key, { ...field, writable: true, value });
  Object.defineProperty(holder, key, { ...field, get, set });
}

/** The unresolved values that one run of one check was given, and those that it touched. */
export class UnresolvedValues {
  /** Whether the check was given any. */
  given = false;

  private readonly missing: (what: string) => void;
  private readonly trace: () => CallTrace;
  private readonly touchedTexts = new Set<string>();
  private recent: CallTrace[] = [];

  constructor(missing: (what: string) => void, trace: () => CallTrace = () => []) {
    this.missing = missing;
    this.trace = trace;
  }

  /** Changes the data in place, so it must be the check's own copy. */
  handOver<Data>(data: Data, { file, keep }: { file: string; keep: boolean }): Data {
    const visited = new Set<object>();
    const walk = (holder: Record<string, unknown>, path: string[]): void => {
      for (const key of Object.keys(holder)) {
        // A getter has no value here: it was handed over before.
        const { value } = Object.getOwnPropertyDescriptor(holder, key) as PropertyDescriptor;
        if (typeof value !== 'object' || value === null || visited.has(value)) continue;
        if (!(value instanceof Unresolved)) {
          visited.add(value);
          walk(value, [...path, key]);
        } else if (keep) holder[key] = { unresolved: value.source };
        else this.guard(holder, key, this.handed(value, file, [...path, key].slice(1).join('.')));
      }
    };
    const top = { data };
    walk(top, []);
    return top.data;
  }

  /** For a list that lacks some items: records them as missing if the check accesses it. */
  onAccess<Holder extends object>(holder: Holder, key: keyof Holder, lacking: string[]): void {
    const list = holder[key];
    watchField(holder, key, () => {
      if (!intercepting) for (const what of lacking) this.missing(what);
      return list;
    });
  }

  /** Where the check touched unresolved values since this was last asked. */
  takeRecent(): CallTrace[] {
    return this.recent.splice(0);
  }

  get hasRecent(): boolean {
    return this.recent.length > 0;
  }

  wasJustTouchedAt({ file, line }: { file: string; line: number }): boolean {
    const isThere = (site: NodeJS.CallSite) =>
      site.getLineNumber() === line && site.getFileName()?.replaceAll('\\', '/').endsWith(file);
    return this.recent.at(-1)?.some(isThere) ?? false;
  }

  /** Whether this is the source text of a value that the check touched. */
  isTouched(value: unknown): boolean {
    return typeof value === 'string' && this.touchedTexts.has(value);
  }

  /** Whether such a text is anywhere in the data. */
  holdsTouched(data: unknown): boolean {
    const visited = new Set<object>();
    const holds = (value: unknown): boolean => {
      if (typeof value !== 'object' || value === null) return this.isTouched(value);
      if (visited.has(value)) return false;
      visited.add(value);
      return Object.values(value).some(holds);
    };
    return this.touchedTexts.size > 0 && unnoticed(() => holds(data));
  }

  private handed({ source, details }: Unresolved, file: string, path: string): Handed {
    const { why, line, name = path } = details;
    const touch = () => {
      this.missing(`the value of ${name || 'the document'} in ${formatPlace({ file, line })} (${why})`);
      this.touchedTexts.add(source);
      this.recent = [...this.recent.slice(-MOST_TRACES), this.trace()];
    };
    return { source, touch };
  }

  private guard(holder: object, key: string, handed: Handed): void {
    this.given = true;
    watchField(holder, key, () => {
      if (intercepting) return intercepting(handed);
      handed.touch();
      return handed.source;
    });
  }
}
