import { printable } from './plain-text.ts';

const MARKUP = /[\\`*_[\]<>&|~$#]/g;

/** Where GitHub would make a link, a mention or an emoji even of escaped text. */
const AUTOMATIC = /@(?=\w)|#(?=\d)|:(?=\/\/|[a-z][\w+-]*:)|\bwww(?=\.)/gi;
const WORD_JOINER = '&#8288;';

/** Users' text as inline Markdown that shows just that text. It must not open a line. */
export const markdownText = (text: string): string =>
  printable(text).replace(/\s+/g, ' ').replace(MARKUP, '\\$&').replace(AUTOMATIC, `$&${WORD_JOINER}`);

export const markdownLink = (label: string, url: string): string =>
  `[${label}](${url.replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`).replace(/[\s<>\\|]/g, encodeURIComponent)})`;
