import { Malformed } from '../malformed.ts';
import { listOf } from '../../plain-data.ts';

/** Any object of a log. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type SarifObject = Record<string, any>;

export const parts = (value: unknown, name: string): SarifObject[] => listOf(value, `is not valid SARIF: "${name}"`);

/** A word that is not known could be the very one that a check looks for, in another spelling. */
export function oneOf<Word extends string>(words: readonly Word[], value: unknown, what: string): Word {
  if (words.includes(value as Word)) return value as Word;
  throw new Malformed(`is not valid SARIF: ${what} is none of ${words.join(', ')}.`);
}
