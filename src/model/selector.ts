import type { Status } from './report.ts';
import type { ListedRequirement } from './requirement.ts';

export const SELECTOR_KEYS = ['tag', 'owner', 'file', 'level', 'status'] as const;

/** One that only the lock remembers has nothing but its ID. */
export type Selectable = Pick<ListedRequirement, 'id'> &
  Partial<Pick<ListedRequirement, 'tags' | 'owner' | 'file' | 'document' | 'level'>>;

/** `key` is absent for an ID glob. */
export interface Term {
  key?: string | undefined;
  value: string;
}

export const isNegated = (selector: string): boolean => selector.trimStart().startsWith('!');

export const termsOf = (selector: string): Term[] =>
  [...selector.replace(/^\s*!/, '').matchAll(/(?=\S)(?:([^\s="]*)=)?(?:"([^"]*)"|(\S*))/g)].map(
    ([, key, quoted, bare]) => ({ key, value: (quoted ?? bare ?? '').normalize('NFC') }),
  );

const PATH_SIGNS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
const BRACES: Record<string, string> = { '{': '(?:', ',': '|', '}': ')' };

/** In a pattern for IDs, `*` stands for any characters. */
function idMatcher(pattern: string): (id: string) => boolean {
  const escaped = (text: string) => text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&');
  const expression = new RegExp(`^${pattern.split(/\*+/).map(escaped).join('.*')}$`);
  return (id) => expression.test(id);
}

function pathMatcher(glob: string): (file?: string) => boolean {
  const literal = (text: string) => text.replace(/\*\*\/?|\W/g, (sign) => PATH_SIGNS[sign] ?? `\\${sign}`);
  const source = glob
    .replace(/^\.\//, '')
    .split(/(\{[^{}]*\})/)
    .map((part, index) =>
      index % 2 ? part.replace(/[{,}]|[^{,}]+/g, (one) => BRACES[one] ?? literal(one)) : literal(part),
    );
  const expression = new RegExp(`^${source.join('')}$`);
  return (file) => file !== undefined && expression.test(file);
}

type StatusOf = (id: string) => Status | undefined;

function termMatcher({ key, value }: Term, statusOf?: StatusOf): (requirement: Selectable) => boolean {
  if (key === 'tag') return ({ tags }) => !!tags?.includes(value);
  if (key === 'owner') return ({ owner }) => owner === value;
  if (key === 'level') return ({ file, level = 'must' }) => file !== undefined && level === value;
  if (key === 'status') return ({ id }) => statusOf?.(id) === value;
  if (key === 'file') {
    const matches = pathMatcher(value);
    return ({ file, document }) => matches(file) || matches(document);
  }
  const matches = idMatcher(value);
  return ({ id }) => key === undefined && matches(id);
}

export function termsMatcher(terms: Term[], statusOf?: StatusOf): (requirement: Selectable) => boolean {
  const all = terms.map((term) => termMatcher(term, statusOf));
  return (requirement) => all.every((holds) => holds(requirement));
}

/** What any selector matches, less what those with a `!` match. A list of only such starts from everything. */
export function selectorMatcher(selectors: string[], statusOf?: StatusOf): (requirement: Selectable) => boolean {
  const anyOf = (some: string[]) => {
    const all = some.map((selector) => termsMatcher(termsOf(selector), statusOf));
    return (requirement: Selectable) => all.some((holds) => holds(requirement));
  };
  const wanted = selectors.filter((selector) => !isNegated(selector));
  const [isWanted, isDropped] = [anyOf(wanted), anyOf(selectors.filter(isNegated))];
  return (requirement) => (wanted.length === 0 || isWanted(requirement)) && !isDropped(requirement);
}
