import { isObject } from '../../evidence/plain-data.ts';

/** One access of a check to a field of its evidence. */
export interface Read {
  holder: object;
  key: string;
  value: unknown;
}

/** What a check read on its way to an assertion, oldest first. */
export interface Reads {
  /** Since the assertion before it. */
  all: Read[];
  /** The last of those: since a reader gave it something, or it turned to another subject. */
  fresh: Read[];
  /** A few from before, as when it took several fields out of one mapping. */
  earlier: Read[];
}

const MOST_READS = 1_000_000;
const MOST_EARLIER = 200;

/** A proxy for anything else could not use its internal state, or would break the promise of a frozen object. */
const canBeWatched = (value: object) =>
  Object.isExtensible(value) && (Array.isArray(value) || Object.prototype.toString.call(value) === '[object Object]');

/** Hands a check proxies for its evidence, and notes what it reads through them. Absent keys count too. */
export class ReadTrace {
  private readonly proxies = new WeakMap<object, object>();
  private readonly originals = new WeakMap<object, object>();
  private readonly firstReads = new WeakMap<object, Read>();
  private readonly latestReads = new Map<string, Read>();
  private reads: Read[] = [];
  private earlier: Read[] = [];
  private firstFresh = 0;

  private readonly handler: ProxyHandler<object> = {
    get: (holder, key) => {
      const value: unknown = Reflect.get(holder, key);
      // `await` asks every object for `then`.
      if (typeof key === 'symbol' || key === 'then') return value;
      const read = { holder, key, value };
      if (this.reads.length < MOST_READS) this.reads.push(read);
      this.latestReads.set(key, read);
      return this.proxyOf(value, read);
    },
  };

  watch<T>(value: T): T {
    this.firstFresh = this.reads.length;
    return this.proxyOf(value) as T;
  }

  /** What was read before says nothing about the next subject. */
  turnToSubject(): void {
    this.firstFresh = this.reads.length;
    this.earlier = [];
  }

  take(): Reads {
    const { reads: all, earlier } = this;
    const fresh = all.slice(this.firstFresh);
    this.earlier = earlier.concat(fresh).slice(-MOST_EARLIER);
    this.forget();
    return { all, fresh, earlier };
  }

  /** Drops what Upheld itself has read since `take`, to compare or to print it. */
  forget(): void {
    this.reads = [];
    this.firstFresh = 0;
  }

  originalOf(value: object): object {
    return this.originals.get(value) ?? value;
  }

  /** How the check first came to an object. */
  firstReadOf(original: object): Read | undefined {
    return this.firstReads.get(original);
  }

  /** The read behind a pair of `Object.entries`. */
  readOfEntry([key, value]: unknown[]): Read | undefined {
    const read = this.latestReads.get(key as string);
    return read && Object.is(read.value, value) ? read : undefined;
  }

  private proxyOf(value: unknown, read?: Read): unknown {
    if (!isObject(value)) return value;
    const known = this.proxies.get(value);
    if (known || this.originals.has(value) || !canBeWatched(value)) return known ?? value;
    const proxy = new Proxy(value, this.handler);
    this.proxies.set(value, proxy);
    this.originals.set(proxy, value);
    if (read) this.firstReads.set(value, read);
    return proxy;
  }
}
