import { ID_CHARACTER, type Mention, mentionAt, mentionsInList } from './mention.ts';

const LITERALS = {
  markdown: /^[ \t>]*(`{3,}|~{3,})[^`\n]*$[^]*?(?:^[ \t>]*\1[`~]*[ \t]*$|$(?![^]))|<!--[^]*?-->|(`+)[^`\n]+\2/gm,
  asciidoc: /^(-{4,}|\.{4,}|\/{4,}|\+{4,}|```)\w*[ \t]*$[^]*?^\1[ \t]*$|^\/\/.*|`\+.+?\+`/gm,
};

/** A file of the project before the `#`, or nothing. An address with a scheme leads elsewhere. */
const FILE = String.raw`[^\s#:()<>[\]",]*`;
const linkAfter = (...openings: string[]) => new RegExp(`(?:${openings.join('|')})(${ID_CHARACTER}*)`, 'gu');

const LINKS = {
  markdown: linkAfter(String.raw`\]\(<?${FILE}#`, String.raw`\]: +<?${FILE}#`, `href="${FILE}#`),
  asciidoc: linkAfter(String.raw`(?<!\\)(?:<<|xref:)(?:${FILE}#)?`, `link:${FILE}#`),
};

const PARENTS = /\brefines=(?<=[[{].{0,2000})(?:"([^"\n]*)|'([^'\n]*)|([^\s,\]}]*))/g;

/** The links and `refines` of a document, outside its code and comments. */
export function mentionsInDocument(text: string, format: keyof typeof LINKS): Mention[] {
  const prose = text.replace(LITERALS[format], (literal) => literal.replace(/./g, ' '));
  const startOf = (found: RegExpExecArray, last: string) => found.index + found[0].length - last.length;
  const links = [...prose.matchAll(LINKS[format])].map((found) =>
    mentionAt(startOf(found, found[1] ?? ''), found[1] ?? '', 'link'),
  );
  const parents = (prose.includes('refines=') ? [...prose.matchAll(PARENTS)] : []).flatMap((found) => {
    const list = found[1] ?? found[2] ?? found[3] ?? '';
    return mentionsInList(list, startOf(found, list), 'parent');
  });
  return [...links, ...parents];
}
