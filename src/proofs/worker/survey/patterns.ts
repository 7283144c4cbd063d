import { callersOf, ownCode } from '../stack.ts';

const MOST_LEVELS = 8;

/** The other flags only say how the matches are handed out. */
const textOf = ({ source, ignoreCase, multiline, dotAll }: RegExp) =>
  `/${source}/${ignoreCase ? 'i' : ''}${multiline ? 'm' : ''}${dotAll ? 's' : ''}`;

/** The regular expressions in what a matcher was given, such as that of `expect.stringMatching`. */
export function patternsIn(value: unknown, depth = 0): string[] {
  if (value instanceof RegExp) return [textOf(value)];
  if (typeof value !== 'object' || value === null || depth > MOST_LEVELS || ArrayBuffer.isView(value)) return [];
  // A getter may stand for an unresolved value, which counts as used once it is read.
  const fields = Object.values(Object.getOwnPropertyDescriptors(value));
  return fields.flatMap((field) => patternsIn(field.value, depth + 1));
}

/** Tells of each regular expression that the project's own code runs, until the result is called. */
export function watchPatterns(root: string, onPattern: (pattern: string) => void): () => void {
  const { exec } = RegExp.prototype;
  const met = new Set<string>();

  // `test`, `match`, `replace` and the rest all call `exec`, once it has been replaced.
  function watchedExec(this: RegExp, text: string) {
    const pattern = textOf(this);
    if (!met.has(pattern)) {
      met.add(pattern);
      const caller = callersOf(watchedExec, 5).find((site) => site.getFileName());
      if (ownCode(root, caller?.getFileName() ?? '')) onPattern(pattern);
    }
    return exec.call(this, text);
  }

  RegExp.prototype.exec = watchedExec;
  return () => void (RegExp.prototype.exec = exec);
}
