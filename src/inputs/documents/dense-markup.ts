import { problem, Refusal } from '../../model/diagnostic.ts';
import type { SourceLine } from './draft.ts';
import { LIMITS } from './limits.ts';

const SIGN = /[[\]*`<#^~+]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;
/** A blank line, a list item, a heading, a term, or a line of HTML. */
const STARTS_ANEW = /^[\s>]*(?:$|(?:[-*+.#=]+|\d+[.)])\s|<\/?\w+[\s>])|::(?:\s|$)/;

const TOO_MANY = String.raw`[1-9]\d{${String(LIMITS.columns).length},}`;
const TOO_WIDE = new RegExp(
  String.raw`^\[.*\bcols=(?:(["']?)${TOO_MANY}\1\s*[,\]]|.*?\b${TOO_MANY}\*)|(?:^|[\s.])${TOO_MANY}(?:\.\d+)?[*+][<^>.a-z]{0,4}[|!]`,
);

/** Blanks the code among lines, by the rules of their format. */
type ProseLines = (lines: SourceLine[]) => SourceLine[];

function hasLongRun(lines: SourceLine[]): boolean {
  let length = 0;
  return lines.some(({ text }) => (length = text ? length + text.length : 0) > LIMITS.markupSigns);
}

/** Both parsers take quadratic time over the markup of one paragraph, so it is counted before they start. */
export function refuseDenseMarkup(lines: SourceLine[], proseLines: ProseLines): void {
  if (!hasLongRun(lines)) return;
  let signs = 0;
  for (const at of proseLines(lines)) {
    for (const [index, cell] of at.text.split('|').entries()) {
      if (index > 0 || STARTS_ANEW.test(cell)) signs = 0;
      signs += cell.match(SIGN)?.length ?? 0;
      if (signs <= LIMITS.markupSigns) continue;
      const message = `This paragraph is over the limit of ${LIMITS.markupSigns} markup signs, such as * and [.`;
      throw new Refusal(problem('markup-limit', message, 'Split it with blank lines, or make it a code block.', at));
    }
  }
}

/** Asciidoctor makes every column and cell that a number asks for. */
export function refuseWideTables(lines: SourceLine[], proseLines: ProseLines): void {
  const isTooWide = ({ text }: SourceLine) => TOO_WIDE.test(text);
  const at = lines.some(isTooWide) && proseLines(lines).find(isTooWide);
  const message = `This table is over the limit of ${LIMITS.columns} columns.`;
  if (at) throw new Refusal(problem('markup-limit', message, 'Correct the number.', at));
}
