import { callersOf, ownCode } from '../stack.ts';

/** Tells of each regular expression that the project's own code runs, until the result is called. */
export function watchPatterns(root: string, onPattern: (pattern: string) => void): () => void {
  const { exec } = RegExp.prototype;
  const met = new Set<string>();

  // `test`, `match`, `replace` and the rest all call `exec`, once it has been replaced.
  function watchedExec(this: RegExp, text: string) {
    // The other flags only say how the matches are handed out.
    const pattern = `/${this.source}/${this.ignoreCase ? 'i' : ''}${this.multiline ? 'm' : ''}${this.dotAll ? 's' : ''}`;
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
