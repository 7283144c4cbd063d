import { Malformed } from './formats/malformed.ts';
import { parsers } from './formats/parsers.ts';

/** Every value at or below a key that is named. Case is ignored, and `db.password` names a key by its parents. */
export function secretsInData(data: unknown, keys: string[]): string[] {
  const endings = keys.map((key) => `.${key.toLowerCase()}`);
  const secrets: string[] = [];
  function walk(value: unknown, trail: string, secret: boolean): void {
    if (value === null || value === undefined) return;
    if (typeof value !== 'object') return void (secret && secrets.push(String(value)));
    for (const [key, item] of Object.entries(value)) {
      const below = Array.isArray(value) ? trail : `${trail}.${key.toLowerCase()}`;
      walk(item, below, secret || endings.some((ending) => below.endsWith(ending)));
    }
  }
  if (keys.length > 0) walk(data, '', false);
  return secrets;
}

const VALUE = String.raw`(?:"((?:[^"\\\n]|\\.)*)"|'((?:[^'\n]|'')*)'|([^\s{[|>].*))`;

const keyPattern = (key: string) => key.replace(/.*\./, '').replace(/[\\^$*+?()[\]{}|]/g, '\\$&');
const assignmentOf = (key: string, value: string) =>
  new RegExp(String.raw`(?<![\w-])-{0,2}${keyPattern(key)}\\?["']?[ \t]*[:=][ \t]*${value}`, 'gi');

const LITERAL = String.raw`(?:\\"(.+?)\\"|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|(\d+)(?=[\s,}]|$))`;

/**
 * Strings and numbers after a key in what a check shows, which no reader may have met. The text does not show a
 * key's parents, so a name such as `db.password` is left to the readers.
 */
export function secretsAsPrinted(text: string, keys: string[]): string[] {
  return keys
    .filter((key) => !key.includes('.'))
    .flatMap((key) => [...text.matchAll(assignmentOf(key, LITERAL))])
    .flatMap(([, ...values]) => values.filter(Boolean));
}

/** Values as they are written after `key:`, `key=` or `<key>`: all that can be found in text of no known format. */
export function secretsAsWritten(text: string, keys: string[]): string[] {
  return keys.flatMap((key) => {
    const assignment = assignmentOf(key, VALUE);
    const element = new RegExp(String.raw`<${keyPattern(key)}(?:\s[^<>]*)?>([^<]+)`, 'gi');
    return [...text.matchAll(assignment), ...text.matchAll(element)].flatMap(([, first, single, bare]) =>
      // An unquoted value may end with its line, at a comment or at its first separator.
      bare === undefined
        ? (first ?? single ?? [])
        : [bare, bare.replace(/\s#.*/, ''), bare.replace(/[\s,;&}\]].*/, '')],
    );
  });
}

/** The secrets of a file that is read as text, whatever its name says of its format. */
export async function secretsInText(text: string, keys: string[]): Promise<string[]> {
  if (keys.length === 0) return [];
  const lower = text.toLowerCase();
  if (!keys.some((key) => lower.includes(key.toLowerCase().replace(/.*\./, '')))) return [];
  const written = secretsAsWritten(text, keys);
  for (const load of [parsers.json, parsers.toml, parsers.yamlDocuments]) {
    const parse = await load();
    try {
      return [...written, ...secretsInData(parse(text), keys)];
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
    }
  }
  return written;
}
