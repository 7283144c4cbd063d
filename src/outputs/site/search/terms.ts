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

/** Lower case and without accents, the same for the index and for a query. 10⁶ is two terms, and never 106. */
export const termsOf = (text: string): string[] =>
  text
    .replace(/[²³¹\u2070-\u209c]+/g, ' $& ')
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .match(TERM) ?? [];

/** Terms that start alike share a shard, so one fetch answers a word that is still being typed. */
export const shardOf = (term: string, shards: number): number =>
  (term.charCodeAt(0) * 37 + (term.charCodeAt(1) || 0)) % shards;
