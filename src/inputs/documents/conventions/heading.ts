import { type Convention, isWellKnownName, linesLike, withPlainHyphens } from './convention.ts';
import { sectionsBy } from './headed-sections.ts';

const NUMBER = String.raw`(?:\p{L}[\p{L}._-]*)?\d[\p{L}\d]*(?:[._-][\p{L}\d]+)*`;
const CODE = [
  String.raw`\p{Lu}[\p{Lu}\d]*(?:[._-][\p{Lu}\d]+)*[_-]\p{Lu}*\d+[a-z]?(?:\.\d+)*`,
  // A prefix that can mean nothing else needs no hyphen, or no number.
  String.raw`(?:REQ|N?FR|R)\.?\d+[a-z]?(?:\.\d+)*`,
  String.raw`REQ(?:[._-][\p{Lu}\d]+)+`,
].join('|');
const SECTION = String.raw`(?:\d[\d.]* )?`;
const REST = String.raw`(?![\p{L}\d])[\]\s:：.–—-]*(.*)`;

const NUMBERED = new RegExp(String.raw`^${SECTION}(?:[\p{L}-]+ [Rr]|R)equirement #?(${NUMBER})${REST}`, 'u');
// Without a colon, only a prefix such as REQ or a padded number tells an ID from a name like UTF-8.
const CODED = new RegExp(String.raw`^${SECTION}(?=\S+ ?[:：]|\[?\S*REQ|\[?N?FR-|\S+[_-]0\d)\[?(${CODE})${REST}`, 'u');

const HEADING = String.raw`^[\s>]*[#=]+\s*(?:\p{Extended_Pictographic}\ufe0f?\s*)?${SECTION}[*_\x60[]*`;
const LIKE_NUMBERED = new RegExp(String.raw`${HEADING}(?:[\p{L}-]+\s+)?requirement\s*(${NUMBER})`, 'iu');
const LIKE_LABELLED = new RegExp(
  String.raw`${HEADING}requirement(?: id| no\.?)?[\s:#]+(${NUMBER})(?!\S*\s+\p{L})`,
  'iu',
);
const LIKE_CODED = new RegExp(String.raw`${HEADING}(${CODE})(?=[*_\x60\]]*\s*:|(?<=(?:req|fr)[\w.-]*))`, 'iu');

const LIKE_ID = /^(?:requirement #?(?=\d)|(?=(?:REQ|N?FR)[._ -]?\d))((?:[A-Z]+[._ -]?)?\d+(?:\.\d+)*)/i;

const NUMBERED_HINT = 'Write a heading such as "Requirement 1.2", with that case and spacing.';

/** `#### Requirement 1.1.2`, `#### Conditional Requirement 1.2` or `## REQ-12: Title`. */
export const heading: Convention = ({ tree, lines, argument }) => ({
  found: sectionsBy(tree, (words) => {
    const [, id, title = ''] = NUMBERED.exec(words) ?? CODED.exec(words) ?? [];
    return id === undefined || isWellKnownName(id)
      ? undefined
      : { id, marker: id, title, inFolder: argument === 'folder' };
  }),
  forms: [{ pattern: LIKE_ID, hint: 'Make it a heading that opens with its ID, as in "## REQ-12: Title".' }],
  lookalikes: [
    ...linesLike(lines, LIKE_NUMBERED, NUMBERED_HINT),
    ...linesLike(
      lines,
      LIKE_CODED,
      'Open the heading with an ID in capitals and a colon, as in "REQ-12: Title".',
      true,
    ).filter(({ key }) => !isWellKnownName(key)),
    ...lines.flatMap((at) => {
      const key = !LIKE_CODED.test(at.text) && LIKE_CODED.exec(withPlainHyphens(at.text))?.[1];
      return key && !isWellKnownName(key) ? { at, key, hint: 'Type a plain hyphen in its ID.', doubtful: true } : [];
    }),
    ...linesLike(lines, LIKE_LABELLED, NUMBERED_HINT, true).filter(({ at }) => !LIKE_NUMBERED.test(at.text)),
  ],
});
