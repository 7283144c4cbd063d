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

/** Values as they are written after `key:`, `key=` or `<key>`: all that can be found in text of no known format. */
export function secretsAsWritten(text: string, keys: string[]): string[] {
  return keys.flatMap((key) => {
    const name = key.replace(/.*\./, '').replace(/[\\^$*+?()[\]{}|]/g, '\\$&');
    const assignment = new RegExp(String.raw`(?<![\w-])-{0,2}${name}\\?["']?[ \t]*[:=][ \t]*${VALUE}`, 'gi');
    const element = new RegExp(String.raw`<${name}(?:\s[^<>]*)?>([^<]+)`, 'gi');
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
