import { Lines, type WithLines, splitLines } from '../lines.ts';
import { Lacking, Malformed } from '../malformed.ts';
import { duplicateKey } from '../../plain-data.ts';
import { disputed, settingOf, settingsReader } from './setting.ts';

interface IniEntry {
  section: Record<string, unknown>;
  key: string;
  /** Its value, and the lines that continue it. Empty for a key that stands alone. */
  parts: string[];
  indent: number;
  line: number;
}

const SECTION = /^\[([^\]]+)\]\s*([;#].*)?$/;
/** A key with `=` may hold a colon, as in `.npmrc`, unless a space follows that. */
const ENTRY = /^(?![<[{])((?:[^=:]|:(?!\s))+)=(.*)$|^(?![<[{])([^=:]+):(.*)$/;
const BARE_KEY = /^([\w.-]+)\s*([;#].*)?$/;
/** `flake8>=6` and `pytest==8` continue a list of requirements. */
const LOOKS_LIKE_ENTRY = /^[\w.-]+\s*=(?!=)/;
const VARIABLE = /\$\{[^{}]+\}|%\(\w+\)s/;

function valueOf({ parts, line }: IniEntry): unknown {
  if (parts.length === 0) return true;
  const [, double, single] = /^\s*(?:"((?:\\.|[^"\\])*)"|'([^']*)')\s*([;#].*)?$/.exec(parts.join('\n')) ?? [];
  const bare = parts.map((part) => part.replace(/\s[;#].*/, '').trim());
  const text = double?.replace(/\\(["\\])/g, '$1') ?? single ?? bare.join('\n').trim();
  return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : settingOf(text, line, VARIABLE);
}

/** INI has no specification. This reads what Python, PHP, git and npm write. */
function parse(text: string): WithLines<object> {
  const lines = new Lines();
  const top: Record<string, unknown> = {};
  const sections = new Map<string, Record<string, unknown>>();
  let section = top;
  let open: IniEntry | undefined;

  function close(): void {
    if (!open) return;
    const { section: holder, key: written, line } = open;
    const value = valueOf(open);
    const key = written.replace(/\[\]$/, '');
    const earlier = Object.hasOwn(holder, key) ? holder[key] : undefined;
    if (key === written) lines.set(holder, key, earlier === undefined ? value : disputed(earlier, value, line), line);
    else {
      const list = Array.isArray(earlier) ? earlier : earlier === undefined ? [] : [earlier];
      lines.key(list, list.push(value) - 1, line);
      if (list !== earlier) lines.set(holder, key, list, line);
    }
    open = undefined;
  }

  function enter(name: string, line: number): void {
    if (!sections.has(name)) {
      if (Object.hasOwn(top, name)) throw duplicateKey(line);
      sections.set(name, {});
      lines.set(top, name, sections.get(name), line);
    }
    section = sections.get(name) ?? top;
  }

  for (const [at, written] of splitLines(text).entries()) {
    const content = written.trim();
    const line = at + 1;
    if (/^([;#]|$)/.test(content)) continue;
    // MySQL reads those files as a part of this one, and they may set any key again.
    if (/^!include(dir)?\s/.test(content)) throw new Lacking('the settings that !include brings');
    const indent = written.search(/\S/);
    const [, name] = SECTION.exec(content) ?? [];
    const isDeeper = open !== undefined && open.parts.length > 0 && indent > open.indent;
    if (open && isDeeper && !name && (open.parts[0] === '' || !LOOKS_LIKE_ENTRY.test(content))) {
      open.parts.push(content);
      continue;
    }
    close();
    if (name) {
      enter(name.trim(), line);
      continue;
    }
    const found = ENTRY.exec(content);
    const key = (found?.[1] ?? found?.[3] ?? BARE_KEY.exec(content)?.[1])?.trim();
    if (!key) throw new Malformed('is not valid INI: this line is neither [section] nor key = value.', line);
    open = { section, key, parts: found ? [found[2] ?? found[4] ?? ''] : [], indent, line };
  }
  close();
  return lines.placed(top);
}

export const ini = settingsReader(parse);
