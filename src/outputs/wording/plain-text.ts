const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/gu;

// GitHub's runner obeys `::` after any indent and `##[` anywhere, and its comparison skips invisible characters.
const LINE_COMMAND = /^((?:[^\S\n]|\p{DI})*)(?=:\p{DI}*:)/gmu;
const INLINE_COMMAND = /(#\p{DI}*#\p{DI}*(?:vso|teamcity)?)(?=\[)/giu;

const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Spells out each character that a terminal would obey, or that XML forbids. Keeps tabs and line feeds. */
export const printable = (text: string): string => text.replaceAll('\r\n', '\n').replace(UNPRINTABLE, spell);

/** Puts a backslash in whatever a CI runner would take for a command. */
export const defuse = (text: string): string => text.replace(LINE_COMMAND, '$1\\').replace(INLINE_COMMAND, '$1\\');

/** Makes users' text safe for a terminal and for a CI log. */
export const plain = (text: string): string => defuse(printable(text));

/** Printable text on one line, cut at `limit` characters. */
export function oneLine(text: string, limit = 500): string {
  const line = text.trim().replace(/\s*[\t\r\n]\s*/g, ' ');
  return printable(line.length > limit ? `${line.slice(0, limit).replace(/\p{Cs}$/u, '')}…` : line);
}

/** JSON of the same value, in which no string reads as a command or an escape sequence in a CI log. */
export const plainJson = (value: unknown): string =>
  `${JSON.stringify(value, null, 2)
    .replace(UNPRINTABLE, spell)
    .replace(INLINE_COMMAND, (found) => spell('#') + found.slice(1))}\n`;
