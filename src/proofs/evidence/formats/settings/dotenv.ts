import { Unresolved } from '../../unresolved/unresolved.ts';
import { Lines, type WithLines } from '../lines.ts';
import { lineCounter, Malformed } from '../malformed.ts';
import { settingOf, settingsReader } from './setting.ts';

const BLANK = /\s+|#.*/y;
const KEY = /(?:export[ \t]+)?([\w.-]+)[ \t]*(?:=|:[ \t])/y;
const QUOTED = /[ \t]*("(?:\\[^]|[^"\\])*"|'[^']*'|`[^`]*`)[ \t]*(?:#.*)?$/my;
const VARIABLE = /(?<!\\)\$[{(A-Za-z_]/;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r' };

function quotedValue(written: string, line: number): unknown {
  const inner = written.slice(1, -1);
  if (written.startsWith("'")) return inner;
  const value = settingOf(inner, line, VARIABLE);
  if (typeof value !== 'string' || written.startsWith('`')) return value;
  return value.replace(/\\([nr"\\$])/g, (_, sign: string) => ESCAPES[sign] ?? sign);
}

function bareValue(written: string, line: number): unknown {
  const text = written.replace(/[ \t]#.*/, '').trim();
  if (/^["'`]/.test(text))
    throw new Malformed('has a quote that is not closed, or text after its closing quote.', line);
  // dotenv takes any # for a comment, while Compose and shells want a space before it.
  if (text.includes('#')) return new Unresolved(text, { why: 'programs disagree on a # outside quotes', line });
  return settingOf(text, line, VARIABLE);
}

/** What dotenv, Compose and a shell agree on. As with them, the last of two keys wins. */
function parse(source: string): WithLines<object> {
  const text = source.replace(/\r\n?/g, '\n');
  const lineAt = lineCounter(text);
  const lines = new Lines();
  const values = {};
  let at = 0;

  function take(pattern: RegExp): string[] {
    pattern.lastIndex = at;
    const found = pattern.exec(text) ?? [];
    at += found[0]?.length ?? 0;
    return found;
  }

  while (at < text.length) {
    if (take(BLANK).length > 0) continue;
    const line = lineAt(at);
    const [, key] = take(KEY);
    if (!key) throw new Malformed('is not a valid .env file: this line is not NAME=value.', line);
    const [, quoted] = take(QUOTED);
    lines.set(values, key, quoted ? quotedValue(quoted, line) : bareValue(take(/.*/y)[0] ?? '', line), line);
  }
  return lines.placed(values);
}

export const dotenv = settingsReader(parse);
