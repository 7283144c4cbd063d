import { stemmer } from 'stemmer';

/** Porter's rules leave "verifi" of "verify", but "verif" of "verification". */
const stemOf = (term: string) => stemmer(term).replace(/(?<=...)i$/, '');

/** How well a term of the text answers a typed word: 1 if they are the same, 0 if it does not. */
export function closeness(word: string, term: string): number {
  if (term === word) return 1;
  if (word.length < 2 || !term.startsWith(word.slice(0, 2))) return 0;
  if (stemOf(term) === stemOf(word)) return 0.7;
  return term.startsWith(word) ? (0.7 * word.length) / term.length : 0;
}
