import picomatch from 'picomatch';

/** Whether a config's list of globs, in which a leading `!` excludes, would take in a file. */
export const takesIn = (patterns: string[], file: string): boolean =>
  picomatch.isMatch(
    file,
    patterns.filter((pattern) => !pattern.startsWith('!')),
    { nocase: true, ignore: patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)) },
  );
