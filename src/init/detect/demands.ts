import { fold } from '../../inputs/documents/marker.ts';
import { clauseRules, definesKeywords } from '../../inputs/documents/text/keywords.ts';

/** For a spec that writes no keyword in capitals. */
export const LOWER_CASE = ['must', 'shall'];

const CODE = /^([ \t]*)(```+|~~~+)[^]*?^[ \t]*\2|^(----|\.\.\.\.)$[^]*?^\3$|<!--[^]*?-->/gm;
/** A full stop, a blank line, a new item, or a cell's bar. */
const BETWEEN_SENTENCES = /[.!?][*_"')]*\s+|[。|]|\n\s*\n|\n\s*(?:[-*+]+|\d+[.)])\s/;
const LINK_TARGET = /\]\([^()\s]*\)/g;
/** A manual says this to its reader. It is no demand on a product. */
const TO_THE_READER = /\b[Yy]ou (?:must|shall)\b/g;

export const KEYWORDS = { capitals: clauseRules().keyword, anyCase: clauseRules({ keywords: LOWER_CASE }).keyword };

export const sum = (counts: Iterable<number>): number => [...counts].reduce((total, count) => total + count, 0);

/**
 * The sentences of a source that hold a keyword, by its looks, since it is too slow to parse a whole repository.
 * Each comes once for each of its keywords, so that a requirement's text gives the same count as its source.
 */
export function demandsIn(text: string, keyword: RegExp): string[] {
  if (!keyword.test(text.replaceAll('_', ' '))) return [];
  return text
    .replace(CODE, '')
    .replace(TO_THE_READER, '')
    .replace(LINK_TARGET, ']')
    .replace(/(?<!\w)_+|_+(?!\w)/g, '')
    .split(BETWEEN_SENTENCES)
    .filter((sentence) => keyword.test(sentence) && !definesKeywords(sentence))
    .flatMap((sentence) => Array<string>(sentence.split(keyword).length - 1).fill(fold(sentence)));
}
