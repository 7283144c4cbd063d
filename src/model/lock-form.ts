import type { BoundResult } from './check.ts';
import { REDACTED } from './redaction.ts';

/** Sixteen bits of FNV-1a: enough to tell the items of one check apart, and far too few to confirm a guessed secret. */
export function markOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (((hash >>> 16) ^ hash) & 0xffff).toString(16).padStart(4, '0');
}

/** Whether `text` is `redacted` with any text in place of each `[redacted]`. */
export function matchesRedacted(redacted: string, text: string): boolean {
  const [first = '', ...pieces] = redacted.split(REDACTED);
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let next = first.length;
  for (const piece of pieces) {
    next = text.indexOf(piece, next);
    if (next < 0) return false;
    next += piece.length;
  }
  return text.endsWith(last) && text.length - last.length >= next;
}

/** An unresolved value is shown with its line, which the lock leaves out, since any edit above would change it. */
export const withoutLine = (missing: string): string => missing.replace(/(\bthe value of .+ in .+?):\d+ \(/, '$1 (');

/** The fields that keep a result comparable when what it shows is redacted further than what is locked. */
export const lockForm = (locked: string[], shown: string[]): Pick<BoundResult, 'lockedMissing' | 'missingMarks'> =>
  locked.every((item, index) => item === shown[index])
    ? {}
    : { lockedMissing: locked, missingMarks: locked.map(markOf) };

/** Gives the results of a saved report their lock form again, for each item that is among a lock's `missing` texts. */
export function restoreLockedMissing(results: BoundResult[], lockTexts: Iterable<string>): BoundResult[] {
  if (!results.some(({ missingMarks }) => missingMarks)) return results;
  const known = [...new Set(lockTexts)].map((text) => ({ text, mark: markOf(text) }));
  return results.map((result) => {
    const { missing, missingMarks } = result;
    if (!missingMarks) return result;
    const restore = (shown: string, index: number) =>
      known.find(({ text, mark }) => mark === missingMarks[index] && matchesRedacted(withoutLine(shown), text))?.text ??
      withoutLine(shown);
    return { ...result, lockedMissing: missing.map(restore) };
  });
}
