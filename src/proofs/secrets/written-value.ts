import { isPlainWord } from './values.ts';

/** The value that a text gives a key. */
export interface WrittenValue {
  start: number;
  /** What the value may be, longest first: without quotes, its end is not certain. */
  readings: string[];
  /** `loose` is a value after a colon, with no quotes. A sentence looks the same. */
  form: 'exact' | 'loose' | 'prose';
}

const LONGEST_VALUE = 8192;
const QUOTE = String.raw`\\*["']?`;

const PAIR_NAME = new RegExp(String.raw`\b(name|key)${QUOTE}\s*[:=]\s*${QUOTE}$`, 'i');
const PAIR_VALUE = new RegExp(String.raw`^${QUOTE}(?:[\s,]|\\n)*${QUOTE}value${QUOTE}\s*[:=][ \t]*`, 'i');
/** The rest of `<password>`, or of `<name>password</name><value>`, and the text that follows. */
const ELEMENT = /^((?:<\/(?:name|key)>\s*<value|\s[^<>]*)?>\s*(?:<!\[CDATA\[)?)([^<]+?)\s*(?:\]\]>|<\/)/;
/** It takes in the mark of a YAML block, whose value starts on the next line. */
const ASSIGNMENT = /^(\\*["']\]?)?[ \t]*(=>|:=|[:=])(?![=:])([ \t]*)(?:[|>][+-]?[ \t]*\r?\n\s+)?/;
const LINE_START = /(^|[\r\n]|\\n)[ \t]*(- |export |# ?)?$/;

const QUOTED = /^(?:\\+"(.*?)\\+"|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\n]|'')*)')/d;
/** A quote that goes on past its line, as in a `.env` file. An excerpt may lack its end. */
const OPEN_QUOTE = /^(["'])(\w(?:\\.|(?!\1)[^\\])*)/s;
/** A reference may hold spaces, and a backslash continues a line. A separator ends the word only where it can part two settings. */
const WORD =
  /^(?:\$?\{\{.*?\}\}|\$\{[^}]*\}|\$\([^)]*\)|[,;&](?![\w .-]*=|[\s"']|$)|\\\r?\n[ \t]*|\\(?![nrt"\\])|[^\s,;&"'`\\<])+/;

/** Without the brackets that close what stands around it. */
const unbracketed = (word: string) => (/[{([]/.test(word) ? word : word.replace(/[)}\]]+$/, ''));

/** `until` is given where the value may hold spaces, and matches what ends it. */
function valueAt(rest: string, start: number, until?: RegExp, afterColon = false): WrittenValue | undefined {
  if (until && rest.search(until) === 0) return undefined;
  const quoted = QUOTED.exec(rest);
  if (quoted) {
    const group = [1, 2, 3].find((index) => quoted[index] !== undefined) ?? 0;
    return { start: start + (quoted.indices?.[group]?.[0] ?? 0), readings: [quoted[group] ?? ''], form: 'exact' };
  }
  const open = until === LINE_END && OPEN_QUOTE.exec(rest)?.[2];
  if (open) return { start: start + 1, readings: [open], form: 'exact' };
  const word = unbracketed(WORD.exec(rest)?.[0] ?? '');
  if (word === '' || /^(\[|\{(?!\{))/.test(word)) return undefined;
  const line = until && rest.split(until, 1)[0]?.replace(/\s#.*|["',\s]+$/g, '');
  const readings = line && line.length > word.length ? [line, word] : [word];
  if (!afterColon) return { start, readings, form: 'exact' };
  const isProse = isPlainWord(word) && /^ \S/.test(rest.slice(word.length)) && !rest.startsWith(`${word} #`);
  return { start, readings, form: isProse ? 'prose' : 'loose' };
}

const LINE_END = /[\r\n]|\\[nr]/;
const STRING_END: Record<string, RegExp> = { '"': /[\r\n]|\\[nr]|(?<!\\)"/, "'": /[\r\n']|\\[nr]/ };

/**
 * Reads the value of the key that lies between `start` and `end`: after `=` or `:`, in an XML element, beside a
 * `name`, or after a flag. With `isCertain` the key is known to be one, so any form counts, up to the end of its line.
 */
export function writtenValue(text: string, start: number, end: number, isCertain: boolean): WrittenValue | undefined {
  const before = text.slice(Math.max(0, start - 60), start);
  const after = text.slice(end, end + LONGEST_VALUE);
  const from = (skipped: string, until?: RegExp, afterColon?: boolean) =>
    valueAt(after.slice(skipped.length), end + skipped.length, until, afterColon);

  if (before.endsWith('${')) {
    const [, mark = '', given] = /^(:?[-=])([^{}]+)\}/.exec(after) ?? [];
    return given === undefined ? undefined : { start: end + mark.length, readings: [given], form: 'exact' };
  }
  const pair = PAIR_VALUE.exec(after);
  if (pair && PAIR_NAME.test(before)) return from(pair[0], LINE_END);
  const element = /<(\w+:|name>|key>)?$/.test(before) && ELEMENT.exec(after);
  if (element) return { start: end + (element[1]?.length ?? 0), readings: [element[2] ?? ''], form: 'exact' };

  const assignment = ASSIGNMENT.exec(after);
  if (!assignment) {
    const [gap] = /^ +(?![-<>|])/.exec(after) ?? [];
    if (gap && /\bENV +$/.test(before)) return from(gap, LINE_END);
    return gap && /(^|[\s"'])--$/.test(before) && !/^(no|ask)-/.test(text.slice(start, end)) ? from(gap) : undefined;
  }
  const [skipped, closingQuote, separator, space] = assignment;
  // `image/token:latest` and `token.ts:12` assign nothing.
  if (separator === ':' && !closingQuote && !space && !isCertain && !/^["']/.test(after.slice(1))) return undefined;
  const inString = closingQuote ? undefined : STRING_END[before.at(-1) ?? ''];
  const takesLine = isCertain || /(authori[sz]ation|cookie)$/i.test(text.slice(start, end)) || LINE_START.test(before);
  return from(skipped, inString ?? (takesLine ? LINE_END : undefined), separator === ':');
}
