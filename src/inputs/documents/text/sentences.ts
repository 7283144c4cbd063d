export interface Range {
  start: number;
  end: number;
}

const STOP = /(?<![.!?])[.!?]+["'’”)\]]*\s+|[。！？]\s*/g;
const NEVER_ENDS = /(?:^|[^\p{L}.])(?:e\.g|i\.e|cf|vs|viz|approx|incl|excl|resp|Mrs?|Dr)\.$/iu;
const BEFORE_NUMBER = /(?:^|\P{L})(?:no|fig|sec|sect|ch|p|pp|art|eq|ver|rev|min|max)\.$/iu;
const MAY_END = /(?:(?:^|\P{L})(?:etc|al|inc|ltd)|\.\p{L}|\.\.)\.$|["'’”)\]]$/iu;

function endsSentence(before: string, next: string): boolean {
  // No abbreviation is this long, but for one.
  if (/[a-z]{5}(?<!approx)\.$/i.test(before)) return true;
  if (NEVER_ENDS.test(before)) return false;
  if (BEFORE_NUMBER.test(before) && /\d/.test(next)) return false;
  return !MAY_END.test(before) || !/[\p{Ll}(]/u.test(next);
}

/** The sentences of a text, without the white space around them. */
export function sentencesOf(text: string): Range[] {
  const sentences: Range[] = [];
  let start = text.length - text.trimStart().length;
  for (const { 0: stop, index } of text.matchAll(STOP)) {
    const [end, next] = [index + stop.trimEnd().length, index + stop.length];
    if (!endsSentence(text.slice(Math.max(start, end - 12), end), text.charAt(next))) continue;
    sentences.push({ start, end });
    start = next;
  }
  const end = text.trimEnd().length;
  return start < end ? [...sentences, { start, end }] : sentences;
}
