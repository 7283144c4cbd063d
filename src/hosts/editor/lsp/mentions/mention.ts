/** Offsets in a file's text. */
export interface Span {
  start: number;
  end: number;
}

/** A place where an ID stands, or is being typed: it may be empty or unknown. */
export interface Mention extends Span {
  id: string;
  role: 'marker' | 'link' | 'parent' | 'check' | 'tag' | 'config' | 'unfinished';
}

/** The inside of a string in a check's `covers`. */
export interface Quote extends Span {
  text: string;
  delimiter: string;
  /** The IDs that its check names. */
  ids: string[];
}

export interface MentionScan {
  mentions: Mention[];
  quotes: Quote[];
}

export const ID_CHARACTER = String.raw`[\p{L}\p{M}\p{N}._:/-]`;

export const mentionAt = (start: number, written: string, role: Mention['role']): Mention => ({
  id: written.normalize('NFC'),
  role,
  start,
  end: start + written.length,
});

const ITEM = new RegExp(String.raw`(?<=^|[\s,])(?:${ID_CHARACTER}+|(?=[\s,]|$))`, 'gu');

/** Each ID of a list that starts at `offset`, and each empty place where another could be typed. */
export const mentionsInList = (list: string, offset: number, role: Mention['role']): Mention[] =>
  [...list.matchAll(ITEM)].map((found) => mentionAt(offset + found.index, found[0], role));

/** Where `word` stands by itself in `text`, and not as a part of a longer ID. */
export function spansOfWord(text: string, word: string): Span[] {
  const spans: Span[] = [];
  for (let start = -1; word && (start = text.indexOf(word, start + 1)) >= 0;) {
    const end = start + word.length;
    const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2)];
    if (!/[\p{L}\p{N}][._/-]?$/u.test(before) && !/^[._:/-]?[\p{L}\p{N}]/u.test(after)) spans.push({ start, end });
  }
  return spans;
}
