import type { SourceLine } from '../draft.ts';

const OPENING = /^((?:[ \t>]|[-*+] |\d{1,9}[.)] )*)(`{3,}(?=[^`]*$)|~{3,})/;

/** Blanks fenced code, for what has to be known before the parser starts. */
export function withoutFences(lines: SourceLine[]): SourceLine[] {
  let closing: RegExp | undefined;
  return lines.map((at) => {
    if (closing) {
      if (closing.test(at.text)) closing = undefined;
      return { ...at, text: '' };
    }
    const [, prefix = '', fence] = OPENING.exec(at.text) ?? [];
    if (!fence) return at;
    closing = new RegExp(String.raw`^[ \t>]{0,${prefix.length + 3}}${fence}+\s*$`);
    return { ...at, text: '' };
  });
}

/** Also blanks indented code and comments. */
export function withoutCode(lines: SourceLine[]): SourceLine[] {
  let [mayBeCode, inComment] = [true, false];
  return withoutFences(lines).map((at) => {
    const isCode = (inComment ||= /^ {0,3}<(?:!--|pre\b)/.test(at.text)) || (mayBeCode && /^(?: {4}|\t)/.test(at.text));
    inComment &&= !/-->|<\/pre>/.test(at.text);
    mayBeCode = isCode || at.text.trim() === '';
    return isCode ? { ...at, text: '' } : at;
  });
}
