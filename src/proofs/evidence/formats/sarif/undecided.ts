import type { Scan, ScanResult } from '../../readers.ts';
import type { EvidenceSession } from '../../session.ts';

const FIELD = { enumerable: true, configurable: true };

function watch(result: ScanResult, key: 'kind' | 'level', onRead: () => void): void {
  const value = result[key];
  Object.defineProperty(result, key, {
    ...FIELD,
    get() {
      onRead();
      return value;
    },
    set: (other) => Object.defineProperty(result, key, { ...FIELD, writable: true, value: other }),
  });
}

/** A result that the tool could not decide has the level `none`, so a check that goes by levels alone would call it clean. */
export function watchUndecided(session: EvidenceSession, { results = [] }: Scan, file: string): void {
  for (const result of results) {
    if (!result || result.suppressed || !['open', 'review'].includes(result.kind)) continue;
    const read = { kind: false, level: false };
    watch(result, 'kind', () => (read.kind = true));
    watch(result, 'level', () => (read.level = true));
    const what = `a decision on the rule ${result.rule} in ${file} (its result needs review, so look at "kind")`;
    session.missingAtEnd(what, () => read.level && !read.kind);
  }
}
