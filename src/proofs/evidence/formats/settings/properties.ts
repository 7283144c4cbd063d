import { Lines, type WithLines, splitLines } from '../lines.ts';
import { Malformed } from '../malformed.ts';
import { disputed, settingOf, settingsReader } from './setting.ts';

const ENTRY = /^((?:\\.|[^\\=: \t\f])*)[ \t\f]*[=:]?[ \t\f]*(.*)$/s;
/** Spring's `${name}` and `#{expression}`, and the `@name@` that Maven fills in. */
const VARIABLE = /[$#]\{[^{}]+\}|(?<!\w)@[\w.-]+@(?!\w)/;
const ESCAPES: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' };

const unindented = (line = '') => line.replace(/^[ \t\f]+/, '');
const isContinued = (line: string) => (/(?<!\\)\\+$/.exec(line)?.[0].length ?? 0) % 2 === 1;

const unescaped = (text: string, line: number) =>
  text.replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, code: string) => {
    if (code === 'u') throw new Malformed('is not a valid properties file: \\u lacks its four hex digits.', line);
    return code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code);
  });

/** As `java.util.Properties` loads it, so the last of two keys wins. */
function parse(text: string): WithLines<object> {
  const written = splitLines(text);
  // Spring parts a file into documents so, and a profile decides which of them apply.
  const hasDocuments = written.some((line) => /^[#!]---$/.test(line));
  const lines = new Lines();
  const values: Record<string, unknown> = {};
  for (let at = 0; at < written.length; at++) {
    const line = at + 1;
    let part = unindented(written[at]);
    if (/^([#!]|$)/.test(part)) continue;
    if (/^(<[<!?a-z]|\{[{%"]|\{$)/i.test(part))
      throw new Malformed('is not a properties file: this line is markup.', line);
    let entry = '';
    for (; isContinued(part); part = unindented(written[++at])) entry += part.slice(0, -1);
    const [, name = '', rest = ''] = ENTRY.exec(entry + part) ?? [];
    const key = unescaped(name, line);
    const value = settingOf(unescaped(rest, line), line, VARIABLE);
    lines.set(
      values,
      key,
      hasDocuments && Object.hasOwn(values, key) ? disputed(values[key], value, line) : value,
      line,
    );
  }
  return lines.placed(values);
}

export const properties = settingsReader(parse);
