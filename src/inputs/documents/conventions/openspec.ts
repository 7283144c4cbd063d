import { type Convention, type IdForm, linesLike } from './convention.ts';
import { sectionsBy } from './headed-sections.ts';

const slugOf = (title: string): string =>
  title
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');

const HINT = 'Write ### Requirement: Title, with that case and spacing, after a blank line.';
const FORMS: IdForm[] = [
  { pattern: /^(req(?:uirement)?s?\.?(?: ?#?\d[\d.]*)? ?(?:[:：–—]|- ) ?\S.*)/i, hint: HINT, inHeading: true },
  { pattern: /^(requirement \S.*)/i, hint: HINT, inHeading: true },
  { pattern: /^(requirement ?[:：] ?\S.*)/i, hint: HINT },
];

/** `### Requirement: Title`, with its scenarios. */
export const openspec: Convention = ({ tree, lines }) => ({
  found: sectionsBy(tree, (words) => {
    const title = /^Requirement[:：] ?(.*)/.exec(words)?.[1];
    return title === undefined ? undefined : { id: slugOf(title), marker: title, title, inFolder: true };
  }),
  lookalikes: linesLike(lines, /^[\s>]*[#=]+\s*[*_]*requirement[*_]*\s*[:：](.*)/i, HINT),
  forms: FORMS,
});
