import type { Change, DiffPart } from '../../model/report.ts';

/** Gathers changes that one edit made to several requirements. Each is listed, and the first carries the diff. */
export function sharedEdits(): (key: unknown, change: Change, diff?: () => DiffPart[]) => Change {
  const firsts = new Map<unknown, Change>();
  return (key, change, diff) => {
    const first = firsts.get(key);
    if (!first) return firsts.set(key, { ...change, ...(diff && { diff: diff() }) }).get(key) as Change;
    if (first.id !== change.id && first.also?.at(-1) !== change.id) (first.also ??= []).push(change.id);
    return { ...change, shownWith: first.id };
  };
}
