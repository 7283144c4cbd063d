import path from 'node:path';
import picomatch from 'picomatch';

const OPTIONS = { nocase: true };

/** Whether the path `inner` is `outer` or lies in it. */
export const liesIn = (outer: string, inner: string): boolean =>
  outer === '' || outer === '.' || inner === outer || inner.startsWith(`${outer}/`);

/** What a list of globs, in which a leading `!` excludes, asks of paths that are not on disk. */
export function globReach(patterns: string[]) {
  const wanted = patterns.filter((glob) => !glob.startsWith('!')).map((glob) => path.posix.normalize(glob));
  const unwanted = patterns.filter((glob) => glob.startsWith('!')).map((glob) => path.posix.normalize(glob.slice(1)));
  const bases = wanted.map((glob) => picomatch.scan(glob, { unescape: true }).base.toLowerCase());
  const startsRight = new RegExp(`^(?:${bases.map((base) => base.replace(/\W/g, '\\$&')).join('|')})`, 'i');
  const isWanted = picomatch(wanted, OPTIONS);
  const isShut = picomatch(
    unwanted.filter((glob) => glob.endsWith('/**')),
    OPTIONS,
  );
  return {
    /** It may take in a file that the globs exclude, but never leaves out one that they match. */
    matches(file: string): boolean {
      return startsRight.test(file) && isWanted(file) && !isShut(file);
    },
    /** Whether something below the folder could match. */
    enters(folder: string): boolean {
      const lower = folder.toLowerCase();
      const isDeep = (glob = '') => glob.includes('**') || glob.split('/').length > folder.split('/').length;
      const leadsTo = (base: string, index: number) =>
        liesIn(lower, base) || (liesIn(base, lower) && isDeep(wanted[index]));
      return bases.some(leadsTo) && !isShut(folder);
    },
  };
}
