import path from 'node:path';
import picomatch from 'picomatch';
import type { Receipt } from '../../../model/check.ts';
import type { Store } from './store.ts';

const WILDCARD = /[*?[{]|[@!+]\(/;

const splitsGroup = (segment: string) => segment.split(/[{(]/).length !== segment.split(/[})]/).length;

/** Parentheses alone are ordinary in a name, as in `report (1).zip`. */
const literalParentheses = (pattern: string) =>
  /[@!?+*]\(/.test(pattern) ? pattern : pattern.replace(/[()]/g, '\\$&');

/** Projects commit these, so a search of the whole tree must not miss them. Most other dot folders are caches. */
const PIPELINE_FOLDER = /(?<=^|\/)\.(?=(github|gitlab|gitea|forgejo|circleci|buildkite|devcontainer)(\/|$))/g;

function matcher(pattern: string, dot = false): (file: string) => boolean {
  const matches = picomatch(literalParentheses(pattern.normalize('NFC')), { dot, nonegate: true });
  return (file) => {
    const name = file.normalize('NFC');
    // With another character in place of its dot, a wildcard matches such a folder.
    const undotted = name.replace(PIPELINE_FOLDER, '\uE000');
    return matches(name) || (undotted !== name && matches(undotted));
  };
}

/** As in a git pathspec, a folder stands for all that it holds. */
export function trackedMatcher(pattern: string): (file: string) => boolean {
  const tidy = path.posix.normalize(pattern.replaceAll('\\', '/')).replace(/\/$/, '');
  const matches = matcher(tidy === '.' ? '**' : tidy, true);
  return (file) => matches(file) || file.startsWith(`${tidy}/`);
}

const excluderOf = (exclusion: string) => matcher(path.posix.normalize(exclusion.slice(1)), true);

/** How many folders a pattern spells out. The search starts in the last of them. */
const fixedSteps = (segments: string[]) =>
  segments.findIndex((text, index) => WILDCARD.test(text) || index === segments.length - 1);

type Search = Pick<Receipt & { kind: 'glob' }, 'pattern' | 'exclusions' | 'tracked'>;

/** Whether a search would find a file. From where it starts, a search of the disk enters no folder that it excludes. */
export function finderOf({ pattern, exclusions = [], tracked }: Search): (file: string) => boolean {
  const matches = tracked ? trackedMatcher(pattern) : matcher(path.posix.normalize(pattern));
  const excluded = exclusions.map((text) => (tracked ? trackedMatcher(text.slice(1)) : excluderOf(text)));
  const fixed = fixedSteps(path.posix.normalize(pattern).split('/'));
  const withFolders = (file: string) =>
    file
      .split('/')
      .map((_, at, parts) => parts.slice(0, at + 1).join('/'))
      .slice(fixed);
  return (file) => matches(file) && !excluded.some((excludes) => (tracked ? [file] : withFolders(file)).some(excludes));
}

/** One receipt of each different search. */
export function searchesIn(receipts: Receipt[]) {
  const globs = receipts.filter((one) => one.kind === 'glob').filter(({ pattern }) => pattern);
  return [...new Map(globs.map((one) => [JSON.stringify([one.pattern, one.exclusions, one.tracked]), one])).values()];
}

/** Whether a search that one of these receipts records would find a file. */
export function searchedBy(receipts: Receipt[]): (file: string) => boolean {
  const finders = searchesIn(receipts).map(finderOf);
  return (file) => finders.some((finds) => finds(file));
}

/**
 * The files that match. Glob libraries pass over a folder that they cannot read, which would make
 * hidden files look absent; here the store sees every path that could hold a match, and stops the check.
 */
export function findMatches(
  store: Store,
  glob: string,
  exclusions: string[],
  refuse: (message: string) => never,
): string[] {
  const excluded = exclusions.map(excluderOf);
  const segments = path.posix.normalize(glob).split('/');
  if (segments.some(splitsGroup)) refuse(`${glob} has a slash inside a group. Pass a list of patterns instead.`);
  if (glob.endsWith('/') || (!WILDCARD.test(glob) && store.kind(glob) === 'folder')) {
    refuse(`${glob} can match no file. Write ${path.posix.join(glob, '**')} for those in the folder.`);
  }
  const fixed = fixedSteps(segments);
  const base = fixed === 0 ? '.' : segments.slice(0, fixed).join('/') || '/';
  const rest = segments.slice(fixed);
  const matches = matcher(rest.join('/'));
  const leadsOn = rest
    .map((_, index) => rest.slice(0, index + 1))
    .filter((start) => start.length < rest.length || start.at(-1) === '**')
    .map((start) => matcher(start.join('/')));

  const found: string[] = [];
  function walk(folder: string): void {
    for (const [name, kind] of store.list(path.posix.join(base, folder))) {
      const below = path.posix.join(folder, name);
      const file = path.posix.join(base, below);
      if (excluded.some((excludes) => excludes(file))) continue;
      if (kind !== 'folder' && matches(below) && (kind === 'file' || store.kind(file))) found.push(file);
      if (kind !== 'file' && leadsOn.some((leads) => leads(below))) walk(below);
    }
  }
  walk('.');
  const { topFolder, ...plain } = store;
  // Any other pattern has looked inside that folder already.
  if (found.length > 0 || !topFolder || base !== '.' || rest[0] === '**') return found;
  const list = (folder: string) => store.list(path.posix.join(topFolder, folder));
  return findMatches({ ...plain, list }, glob, exclusions, refuse);
}
