import type { Scan } from '../../readers.ts';
import type { EvidenceSession } from '../../session.ts';
import { watchField } from '../../unresolved/unresolved-values.ts';

/** A result that the tool could not decide has the level `none`, so a check that goes by levels alone would call it clean. */
export function watchUndecided(session: EvidenceSession, { results = [] }: Scan, file: string): void {
  for (const result of results) {
    if (!result || result.suppressed || !['open', 'review'].includes(result.kind)) continue;
    const read = { kind: false, level: false };
    for (const key of ['kind', 'level'] as const) {
      const value = result[key];
      watchField(result, key, () => {
        read[key] = true;
        return value;
      });
    }
    const what = `a decision on the rule ${result.rule} in ${file} (its result needs review, so look at "kind")`;
    session.missingAtEnd(what, () => read.level && !read.kind);
  }
}
