import type { SourceLine } from '../draft.ts';

const VERBATIM_DELIMITER = /^(?:-{4,}|\.{4,}|\/{4,}|\+{4,}|```(?!`).*)$/;
const OTHER_DELIMITER = /^(?:--|={4,}|\*{4,}|_{4,}|[|!,:]={3,})$/;
const VERBATIM_STYLE = /^\[(?:source|listing|literal|comment|pass)[,#.%\]]/;
const METADATA = /^(?:\[.*\]|\.[^\s.].*)$/;

/** Blanks listings, literals and comments, of which Asciidoctor's tree keeps no trustworthy places. */
export function proseLines(lines: SourceLine[]): SourceLine[] {
  let closer: string | undefined;
  let styled = false;
  let [previous, beforePrevious] = ['', ''];

  function isProse(text: string): boolean {
    if (closer !== undefined) {
      // A styled paragraph ends at a blank line, or with the block around it.
      if (text === closer || (closer === '' && (text === '+' || OTHER_DELIMITER.test(text)))) closer = undefined;
      return false;
    }
    const content = text.replace(/^[\d.+*<>^]*a\|\s*/, '');
    const underlines =
      /^[-+]/.test(text) &&
      /^[\p{L}\p{N}]/u.test(previous) &&
      !previous.includes('|') &&
      (beforePrevious === '' || METADATA.test(beforePrevious)) &&
      Math.abs(previous.length - text.length) <= 1;
    if (VERBATIM_DELIMITER.test(content) && !underlines) closer = content.startsWith('```') ? '```' : content;
    else if (content.startsWith('//') && !content.startsWith('///')) return false;
    else if (content === '' || METADATA.test(content)) {
      if (/^\[\w/.test(content) && !/^\[[\w-]+=/.test(content)) styled = VERBATIM_STYLE.test(content);
      return true;
    } else if (styled) closer = OTHER_DELIMITER.test(content) ? content : '';
    styled = false;
    return closer === undefined;
  }

  return lines.map((at) => {
    const text = at.text.trimEnd();
    const prose = isProse(text);
    [beforePrevious, previous] = [previous, text];
    return prose && text === at.text ? at : { ...at, text: prose ? text : '' };
  });
}
