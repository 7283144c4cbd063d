/** A passage that a search can find: its anchor, title and text. A requirement's anchor is its ID. */
export type Passage = [anchor: string, title: string, text: string];

export interface Contents {
  shards: number;
  passages: number;
  /** Passages are numbered through all documents; `first` is the number of a document's first. */
  documents: { url: string; title: string; first: number }[];
}

/** For each term, its passages in order: the step from the one before times `WEIGHTS`, plus the term's weight there. */
export type Shard = [term: string, postings: number[]][];
export const WEIGHTS = 16;

/** Scripts that put no space between words. Each of their characters is a term. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const TERM = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu');

/** Lower case and without accents, the same for the index and for a query. */
export const termsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .match(TERM) ?? [];

/** Takes the common English endings off. A query and the text lose them alike, so a stem need not be a word. */
const stemOf = (term: string): string =>
  term
    .replace(/(?<=\p{L}{3})(?<!s)s$/u, '')
    .replace(/(?<=\p{L}{3})(ing|ed|ly|(ic)?ation|ion|ment)$/u, '')
    .replace(/(?<=\p{L}{3})(ate?|ie|[eiy])$/u, '')
    .replace(/(?<=\p{L}{2})([bdglmnprt])\1$/u, '$1');

/** How well a term of the text answers a typed word: 1 if they are the same, 0 if it does not. */
export function closeness(word: string, term: string): number {
  if (term === word) return 1;
  if (word.length < 2 || !term.startsWith(word.slice(0, 2))) return 0;
  if (stemOf(term) === stemOf(word)) return 0.7;
  return term.startsWith(word) ? (0.7 * word.length) / term.length : 0;
}

/** Terms that start alike share a shard, so one fetch answers a word that is still being typed. */
export const shardOf = (term: string, shards: number): number =>
  (term.charCodeAt(0) * 37 + (term.charCodeAt(1) || 0)) % shards;
