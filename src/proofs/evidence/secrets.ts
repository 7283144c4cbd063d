import { Malformed, overLimit } from './formats/malformed.ts';
import { parsers } from './formats/parsers.ts';
import { LIMITS } from './limits.ts';
import type { XmlElement } from './readers.ts';

const tooMany = () => overLimit(LIMITS.secretsInFile, 'values to redact');

/** Hiding a field's name would hide that word everywhere. Any other key, such as an address, is data. */
const FIELD_NAME = /^[\p{L}_$ -]*(\d{1,3}[\p{L}_ -]*)?$/u;

/** Every value at or below a key that is named. Case is ignored, and `db.password` names a key by its parents. */
export function secretsInData(data: unknown, keys: string[]): string[] {
  const endings = keys.map((key) => `.${key.toLowerCase()}`);
  const secrets = new Set<string>();
  const lastNames = new Set(endings.map((ending) => ending.replace(/.*\./, '')));
  const named = new Map<string, boolean>();
  const trail: string[] = [];

  /** A large file has few different keys, and most can be dismissed without their parents. */
  function isSecret(key: string): boolean {
    let mayBe = named.get(key);
    if (mayBe === undefined) named.set(key, (mayBe = lastNames.has(key.toLowerCase().replace(/.*\./s, ''))));
    return mayBe && endings.some((ending) => `.${trail.join('.').toLowerCase()}`.endsWith(ending));
  }

  function walk(value: unknown, secret: boolean): void {
    if (value === null || value === undefined) return;
    if (typeof value !== 'object') {
      if (secret && secrets.add(String(value)).size > LIMITS.secretsInFile) throw tooMany();
      return;
    }
    if (Array.isArray(value)) return value.forEach((item) => walk(item, secret));
    for (const key in value) {
      if (secret && !FIELD_NAME.test(key)) walk(key, secret);
      trail.push(key);
      walk((value as Record<string, unknown>)[key], secret || isSecret(key));
      trail.pop();
    }
  }
  if (keys.length > 0) walk(data, false);
  return [...secrets];
}

const localName = (name: string) => name.replace(/.*:/, '');

/** XML as data whose keys are the names of elements and attributes, and the name in `<add key="…" value="…"/>`. */
export function keyedXml({ name, attributes, text, children }: XmlElement): unknown {
  const own = Object.entries(attributes).map(([key, value]) => ({ [localName(key)]: value }));
  const label = attributes.name ?? attributes.key;
  const labelled =
    label === undefined
      ? []
      : { [label]: [attributes.value, text || null, ...children.map((one) => one.text || null)] };
  return { [localName(name)]: [own, labelled, text || null, children.map(keyedXml)] };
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
  const secrets = new Set<string>();
  const elementOf = (key: string) => new RegExp(String.raw`<${keyPattern(key)}(?:\s[^<>]*)?>([^<]+)`, 'gi');
  for (const pattern of keys.flatMap((key) => [assignmentOf(key, VALUE), elementOf(key)])) {
    for (const [, first, single, bare = ''] of text.matchAll(pattern)) {
      // An unquoted value may end with its line, at a comment or at its first separator.
      const readings = [first, single, bare, bare.replace(/\s#.*/, ''), bare.replace(/[\s,;&}\]].*/, '')];
      for (const reading of readings) if (reading) secrets.add(reading);
      if (secrets.size > LIMITS.secretsInFile) throw tooMany();
    }
  }
  return [...secrets];
}

/** The secrets of a file that is read as text, whatever its name says of its format. */
export async function secretsInText(text: string, keys: string[]): Promise<string[]> {
  if (keys.length === 0) return [];
  const lower = text.toLowerCase();
  if (!keys.some((key) => lower.includes(key.toLowerCase().replace(/.*\./, '')))) return [];
  const written = secretsAsWritten(text, keys);
  for (const load of [parsers.json, parsers.toml, parsers.yamlDocuments]) {
    const parse = await load();
    let data: unknown;
    try {
      data = parse(text);
    } catch (error) {
      if (error instanceof Malformed) continue;
      throw error;
    }
    return [...written, ...secretsInData(data, keys)];
  }
  return written;
}
