export type Span = [start: number, end: number];

/** Hides the secrets in a text. `isName` says that it is no value, but a label, a subject or a path. */
export type Redact = (text: string, isName?: boolean) => string;

export const REDACTED = '[redacted]';
/** Where Upheld, Node or a library has shortened a text, with the quotes that Node puts beside the dots. */
const CUT = /["']?(?:…|\.{3,})["']?/g;

/** From this length a secret is hidden even in the middle of a word. */
const DISTINCTIVE = 6;

const RESPELT = /\\+u([\da-fA-F]{4})|(\s+|\\+[nrt])|\\+|('{2,})/g;

/**
 * Undoes what quoting, escaping and wrapping do to a value, so that all its spellings become one.
 * `offsets` leads from each character of the result, and from its end, back into `text`.
 */
function flatten(text: string): { flat: string; offsets: number[] } {
  const characters: string[] = [];
  const offsets: number[] = [];
  let next = 0;
  const put = (character: string, offset: number) => {
    if (character === ' ' && characters.at(-1) === ' ') return;
    characters.push(character);
    offsets.push(offset);
  };
  const copyUpTo = (end: number) => {
    for (; next < end; next++) put(text.charAt(next), next);
  };
  for (const { 0: whole, 1: code, 2: space, 3: quotes, index } of text.matchAll(RESPELT)) {
    copyUpTo(index);
    if (code) put(String.fromCharCode(parseInt(code, 16)).replace(/\s/, ' '), index);
    else if (space ?? quotes) put(space ? ' ' : "'", index);
    next += whole.length;
  }
  copyUpTo(text.length);
  return { flat: characters.join(''), offsets: [...offsets, text.length] };
}

const urlSpellings = (secret: string) => [
  encodeURIComponent(secret),
  encodeURI(secret),
  new URLSearchParams({ '': secret }).toString().slice(1),
];

function spellings(secret: string): string[] {
  const inUrl = /\p{Surrogate}/u.test(secret) ? [] : urlSpellings(secret);
  return [secret, JSON.stringify(secret).slice(1, -1), ...inUrl]
    .flatMap((spelling) => [spelling.trim(), flatten(spelling).flat.trim()])
    .filter(Boolean);
}

/** A short secret counts only as a whole word, and one like `1` or `true` only where it stands as a value. */
function standsApart(text: string, [start, end]: Span): boolean {
  if (end - start >= DISTINCTIVE) return true;
  const [before, after] = [text.slice(Math.max(0, start - 12), start), text.slice(end, end + 12)];
  if (end - start > 2 && !/^(true|false)$/.test(text.slice(start, end))) {
    return !/[\p{L}\p{N}]$/u.test(before) && !/^[\p{L}\p{N}]/u.test(after);
  }
  return /(^|["'`=[\n]|[:,] )\s*$/.test(before) && /^( *($|[\r\n,}\]])|["'`])/.test(after);
}

/** Text that was shortened before the secret was known holds only a piece of it, next to the cut. */
function* cutSpans(text: string, spellings: Map<string, string>): Generator<[Span, secret: string]> {
  for (const { 0: mark, index: cut } of text.matchAll(CUT)) {
    const resumed = cut + mark.length;
    for (const [spelling, secret] of spellings) {
      const holds = (start: number, end: number) =>
        start >= 0 && end <= text.length && spelling.includes(text.slice(start, end));
      let [start, end] = [cut - DISTINCTIVE, resumed + DISTINCTIVE];
      if (holds(start, cut)) {
        while (holds(start - 1, cut)) start--;
        yield [[start, cut], secret];
      }
      if (holds(resumed, end)) {
        while (holds(resumed, end + 1)) end++;
        yield [[resumed, end], secret];
      }
    }
  }
}

/** Sorted, and never overlapping. */
export function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.sort(([a], [b]) => a - b)) {
    const last = result.at(-1);
    if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1]);
    else result.push([...span]);
  }
  return result;
}

type SpanFinder = (text: string, onFound?: (secret: string) => void) => Span[];

/** Finds where the secrets are in a text, in any spelling. `counts` narrows that to the places that it accepts. */
export function spanFinder(
  secrets: Iterable<string>,
  counts?: (text: string, span: Span, secret: string) => boolean,
): SpanFinder {
  const wanted = new Map([...secrets].flatMap((secret) => spellings(secret).map((spelling) => [spelling, secret])));
  if (wanted.size === 0) return () => [];

  // Indexed by first character and length, so that the cost of a search hardly grows with the number of secrets.
  const lengths = new Map<string, Set<number>>();
  for (const spelling of wanted.keys()) {
    lengths.set(spelling.charAt(0), (lengths.get(spelling.charAt(0)) ?? new Set<number>()).add(spelling.length));
  }

  function* literalSpans(text: string): Generator<[Span, secret: string]> {
    for (let start = 0; start < text.length; start++) {
      for (const length of lengths.get(text.charAt(start)) ?? []) {
        const span: Span = [start, start + length];
        const secret = span[1] <= text.length ? wanted.get(text.slice(...span)) : undefined;
        if (secret !== undefined && (counts ?? standsApart)(text, span, secret)) yield [span, secret];
      }
    }
    if (!counts) yield* cutSpans(text, wanted);
  }

  return (text, onFound) => {
    const found = [...literalSpans(text)];
    if (/\\|''|\s\s|[^\S ]/.test(text)) {
      const { flat, offsets } = flatten(text);
      for (const [[start, end], secret] of literalSpans(flat)) {
        found.push([[offsets[start] ?? 0, offsets[end] ?? text.length], secret]);
      }
    }
    for (const [, secret] of found) onFound?.(secret);
    return merged(found.map(([span]) => span));
  };
}

/** A source text without what its spans hold. Each line keeps its number. */
export const withheld = (text: string, spans: Span[]): string =>
  spans.reduceRight(
    (shown, [start, end]) =>
      shown.slice(0, start) + REDACTED + text.slice(start, end).replace(/[^\n]/g, '') + shown.slice(end),
    text,
  );

/** Puts the mark in place of whatever `find` finds. */
export function redactorOf(find: (text: string) => Span[]): (text: string) => string {
  return (text) => {
    const spans = find(text);
    if (spans.length === 0) return text;
    // Text may be redacted twice. A span that touches an earlier mark takes it in, so that no mark is cut up.
    const marks = [...text.matchAll(/\[redacted\]/g)].map(({ index }): Span => [index, index + REDACTED.length]);
    let result = '';
    let next = 0;
    for (const [start, end] of merged([...spans, ...marks])) {
      result += text.slice(next, start) + REDACTED;
      next = end;
    }
    return result + text.slice(next);
  };
}

export const redactor = (secrets: Iterable<string>): ((text: string) => string) => redactorOf(spanFinder(secrets));
