import type { Standard } from './config.ts';
import { isNegated, termsOf } from './selector.ts';

/** Holds a copy of each standard that is installed outside the project, since a check sees nothing else. */
export const COPIED_STANDARDS = '.upheld/standards';

export const BUILT_IN = 'upheld:';

/** A standard leaves its own name out of its IDs, but not that of a standard which it brings along. */
export const fullId = (name: string, others: string[], id: string): string =>
  others.some((other) => id.startsWith(`${other}:`)) ? id : `${name}:${id}`;

/** The one whose folder holds the file. One standard may lie inside another. */
export function standardHolding<Holder extends Pick<Standard, 'folder'>>(standards: Holder[], file: string) {
  const holders = standards.filter(({ folder }) => file.startsWith(`${folder}/`));
  return holders.sort((a, b) => b.folder.length - a.folder.length)[0];
}

/** Whether a package manager or Upheld put the file there, so that git does not have it. */
export const isInstalled = (file: string): boolean =>
  /(^|\/)node_modules\//.test(file) || file.startsWith(`${COPIED_STANDARDS}/`);

/** The parameter that a key of `rejects` such as `{{files}}` names. */
export const parameterIn = (key: string): string | undefined => /^\{\{ ?([^{} ]+) ?\}\}$/.exec(key)?.[1];

/** A standard's `select`, in which an ID may be written with its prefix or without. */
export const selectorsOf = (name: string, { select = [] }: Pick<Standard, 'select'>): string[] =>
  select.map((selector) => {
    const terms = termsOf(selector).map(({ key, value }) => {
      const whole = key === undefined ? fullId(name, [name], value) : value;
      return `${key === undefined ? '' : `${key}=`}${/\s/.test(whole) ? `"${whole}"` : whole}`;
    });
    return (isNegated(selector) ? '!' : '') + terms.join(' ');
  });
