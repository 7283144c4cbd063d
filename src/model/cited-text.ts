import { CITED_HASH_LENGTH } from './permalink.ts';

/** A text under an ID, with each hash that a citation of it may carry. */
interface Citable {
  id: string;
  hashes: string[];
}

export interface PresentText extends Citable {
  /** Its former IDs, also those that are in use again. */
  was: string[];
}

export interface EarlierWords {
  title: string;
  text: string;
  file: string;
  /** The day of the commit that changed or moved it. Absent while that change is not committed. */
  until?: string | undefined;
}

/** What an ID once named. Git has the words; the lock has only the hash. */
export interface EarlierText extends Citable {
  /** The other IDs that had the same text at the same time. */
  twins: string[];
  words?: EarlierWords;
}

export interface Trace<Present> {
  /** The requirement that has the cited ID now, or had it before a rename. */
  named?: Present | undefined;
  /** The requirement that was cited, if it still has the cited text. */
  found?: Present | undefined;
  /** Failing that, those with the cited text that may be the cited one. */
  candidates: Present[];
  words?: EarlierWords | undefined;
}

/**
 * Finds what a citation meant: by its hash first, since an ID may have passed to another requirement.
 * Two requirements may have one text, so a move counts as certain only where `was` or the history shows it.
 * `earlier` has the latest first.
 */
export function traceCitation<Present extends PresentText>(
  { id, hash = '' }: { id: string; hash?: string | undefined },
  present: Present[],
  earlier: EarlierText[],
): Trace<Present> {
  const start = hash.toLowerCase().slice(0, CITED_HASH_LENGTH);
  const isCited = ({ hashes }: Citable) =>
    start.length === CITED_HASH_LENGTH && hashes.some((known) => known.startsWith(start));
  const namedAmong = (texts: Present[]) =>
    texts.find((one) => one.id === id) ?? texts.find(({ was }) => was.includes(id));

  const same = present.filter(isCited);
  const records = earlier.filter((one) => one.id === id && isCited(one));
  const twins = records.flatMap((record) => record.twins);
  const candidates = same.filter((one) => ![one.id, ...one.was].some((name) => twins.includes(name)));
  const hasMoved = records.length > 0 && twins.length === 0 && candidates.length === 1;
  const found = namedAmong(same) ?? (hasMoved ? candidates[0] : undefined);
  const words = records.find((record) => record.words)?.words;
  return { named: namedAmong(present), found, candidates: found ? [] : candidates, words };
}

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/\p{Ideographic}|[\p{L}\p{N}]+/gu));

/** Whether one text could be a rewording of the other: they share at least half of their words. */
export function isRewording(before: string, now: string): boolean {
  const old = wordsOf(before);
  const present = wordsOf(now);
  const shared = [...old].filter((word) => present.has(word)).length;
  return 4 * shared >= old.size + present.size;
}

/** A clause's anchor on its page. Clauses count from 1, and no ID holds a tilde. */
export const clauseAnchor = (id: string, clause: number): string => `${id}~${clause}`;
