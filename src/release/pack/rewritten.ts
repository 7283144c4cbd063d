import { spanFinder } from '../../model/redaction.ts';

/** Fewer letters and digits than this could stand together in any sentence. */
const FEWEST_LETTERS = 6;

/** An entity stands for punctuation, and AsciiDoc makes one sign of `(C)`, `(R)` and `(TM)`. */
const LETTER_OR_SIGN = /&#?\w+;|\((?:C|R|TM)\)|([\p{L}\p{N}\s]+)/gu;

/** A text without its punctuation. `offsets` leads from each character back into the text. */
function withoutSigns(text: string): { plain: string; offsets: number[] } {
  let plain = '';
  const offsets: number[] = [];
  for (const { 1: letters = '', index } of text.matchAll(LETTER_OR_SIGN)) {
    plain += letters;
    for (let offset = 0; offset < letters.length; offset++) offsets.push(index + offset);
  }
  return { plain, offsets };
}

/**
 * How these texts spell the secrets once markup has rewritten their punctuation: `--` becomes a dash, `...` one
 * character, and `*` or `_` may vanish. Letters and digits stay, so a secret is found by those.
 */
export function rewrittenSpellings(texts: string[], secrets: string[]): string[] {
  const sought = secrets.flatMap((secret) => {
    const { plain } = withoutSigns(secret);
    return plain !== secret && plain.trim().length >= FEWEST_LETTERS ? plain : [];
  });
  if (sought.length === 0) return [];
  const find = spanFinder(sought);
  const spellings = texts.flatMap((text) => {
    const { plain, offsets } = withoutSigns(text);
    return find(plain).map(([start, end]) => text.slice(offsets[start], (offsets[end - 1] ?? 0) + 1));
  });
  return [...new Set(spellings)];
}
