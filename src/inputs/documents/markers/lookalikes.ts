import type { SourceLine } from '../draft.ts';
import type { Lookalike } from '../marker.ts';

/** What may stand before a marker on its line: quote signs, a bullet, a cell's bar, a heading's signs. */
const LINE_START = String.raw`^(?:[\s>|#]|[-*+]\s|\d+[.)]\s)*`;

const RULE = new RegExp(
  String.raw`${LINE_START}[*_]{0,2}(?:r\[(?!(?:impl|verify|depends|related)\s)|R\[(?=[^\]\s]+\]\s*$)|R\[(?=[^\]\s]+[.-]\p{L})|r \[(?=[^\]\s]+\]\s*$))`,
  'u',
);
/** Re-wrapping can pull a marker into the line above. */
const RULE_IN_LINE = /\sr\[\p{L}[\p{L}\d_]*[.:/-]\p{L}[\p{L}\d._:/+-]*\](?=\s|$)/u;
/** tracey lets a spec choose another prefix than `r`. */
const OTHER_PREFIX = /^[\s>]*[a-z][a-z\d]{0,11}\[\p{L}[\p{L}\d_-]*(?:\.[\p{L}\d_+-]+)+\]\s*$/u;
const DIRECTIVE = /(?<![\w\\:]):{2,}\s*requirements?\b|(?<![\w\\:]):requirement[[{]|^[\s>]*:{3,}\s*req\w*\s*[[{]/i;
const ATTRIBUTE_LIST = /(?<![\w\\[\]:/+])\[(?!\[)((?:"[^"]*"|[^[\]])*)(\]|$)/g;
const ROLE = /\brole\s*=\s*(?:["'“”‘’][^"'“”‘’]*?)?(?<![\w-])requirement(?![\w-])/i;
const SHORTHAND = /^\s*(?:[\w-]*(?:[#.%][^\s,]*)?\.)?requirement(?=$|[#.%,]|\s+\w+=)/i;

export const withoutCodeSpans = (text: string): string =>
  text.includes('`') ? text.replace(/(`+).*?\1/g, '``') : text;

/** `r[id]` and `:::requirement`, well formed or not. */
export function markdownLookalike(at: SourceLine): Lookalike | undefined {
  if (/r ?\[/i.test(at.text) && RULE.test(at.text)) {
    const hint =
      'Write r[the.id] in lower case at the start of a line, after a blank line, with a space or nothing after it.';
    return { at, key: '', hint };
  }
  if (at.text.includes(':') && DIRECTIVE.test(withoutCodeSpans(at.text))) {
    const hint =
      'Write :::requirement[Title]{id="the.id"} alone on a line: lower case, straight quotes, no space before [ or {, no commas between attributes.';
    return { at, key: '', hint };
  }
  if (at.text.includes('r[') && RULE_IN_LINE.test(withoutCodeSpans(at.text))) {
    return { at, key: '', hint: 'Start a new line with it, or put it in backticks.', doubtful: true };
  }
  if (at.text.includes(']') && OTHER_PREFIX.test(at.text)) {
    return { at, key: '', hint: 'Only the prefix r marks a requirement: r[the.id].', doubtful: true };
  }
  return undefined;
}

/** Whether a line has an AsciiDoc attribute list that names the role or style, well formed or not. */
export function hasRequirementAttributes(text: string): boolean {
  if (!/requirement/i.test(text) || text.length > 5000) return false;
  const line = withoutCodeSpans(text);
  for (const { 0: whole, 1: list = '', index } of line.matchAll(ATTRIBUTE_LIST)) {
    if (ROLE.test(list)) return true;
    const alone = /^(?:\s*|.*\|\s*)$/.test(line.slice(0, index)) && line.slice(index + whole.length).trim() === '';
    if (SHORTHAND.test(list.replace(/^"([^"]*)"/, '$1')) && (alone || /#|\bid=/.test(list))) return true;
  }
  return false;
}
