import { readFileSync, type Stats } from 'node:fs';

/*
 * Many checks read the same files, so a worker keeps what it has read. Each check still looks the file up, and any
 * write since then shows in the time of its last change, which no program can set.
 */

const MOST_BYTES = 24 * 2 ** 20;
/** Two writes within one tick of a file system's clock get the same time, and the coarsest tick is this long. */
const SETTLED_MS = 2000;

const { now } = Date;
const files = new Map<string, { content: Buffer; ino: number; ctimeMs: number }>();
const derivations = new Map<Buffer, Map<unknown, unknown>>();
let keptBytes = 0;

/** The content of a file whose `stats` were just taken. It may be shared, so it must not be changed. */
export function contentOf(real: string, { ino, ctimeMs, size }: Stats): Buffer {
  const known = files.get(real);
  if (known?.ctimeMs === ctimeMs && known.ino === ino && known.content.length === size) return known.content;
  const isSettled = now() - ctimeMs > SETTLED_MS;
  const content = readFileSync(real);
  if (isSettled && keptBytes + content.length <= MOST_BYTES) {
    keptBytes += content.length;
    files.set(real, { content, ino, ctimeMs });
    derivations.set(content, new Map());
  }
  return content;
}

/** What `derive` makes of a content, worked out only once for one that is kept. */
export function derived<Result>(content: Buffer, derive: (content: Buffer) => Result): Result {
  const known = derivations.get(content);
  if (!known) return derive(content);
  if (!known.has(derive)) known.set(derive, derive(content));
  return known.get(derive) as Result;
}

/** A content that a check may change. */
export const unshared = (content: Buffer): Buffer => (derivations.has(content) ? Buffer.from(content) : content);
