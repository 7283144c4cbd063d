import type { SecretRules } from '../../model/secret.ts';
import { keysIn } from './in-text.ts';
import { isSecretKey, keyCause, lastName, ruleFor } from './keys.ts';
import { shapesIn, type Sighting } from './shapes.ts';
import { tokensIn } from './tokens.ts';
import { isDistinctive, secretPartsOf } from './values.ts';

const STRING = String.raw`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|\x60[^\x60]*\x60`;
const ASSIGNED = String.raw`["']?\]?\s*(?::|={1,3})\s*`;
/** The rest of `expect(config.token, 'label').toBe(`, and of `toHaveProperty('token', `. */
const COMPARED = String.raw`(?:["']\])?\s*(?:,\s*(?:${STRING})\s*)?,?\s*\)\s*\.to(?:Be|Equal|StrictEqual)\(\s*`;
const LITERAL = new RegExp(String.raw`^(?:${ASSIGNED}|${COMPARED})(${STRING})`, 'd');
const PROPERTY_VALUE = new RegExp(String.raw`^["']\s*,\s*(${STRING})`, 'd');
const REST_OF_STRING = /^(=[^\s"'`\\]+["'`])/d;

export const isCode = (file: string): boolean =>
  /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|c|cpp|h)$/.test(file);

/** The keys in the source's own `{ redact: ['pin'] }`. */
const keysOfOptions = (source: string) =>
  [...source.matchAll(/\bredact:\s*\[([^\]]*)\]/g)].flatMap(([, list = '']) => list.match(/[^\s"'`,]+/g) ?? []);

/** Where the string lies that the code gives a key or compares with it, with one character on either side. */
function literalAfter(source: string, start: number, end: number): [number, number] | undefined {
  const before = source.slice(Math.max(0, start - 20), start);
  const after = source.slice(end, end + 8192);
  const match =
    (/["'`]$/.test(before) && REST_OF_STRING.exec(after)) ||
    (/(?<!not\.)toHaveProperty\(["']$/.test(before) ? PROPERTY_VALUE : LITERAL).exec(after);
  const span = match?.indices?.[1];
  return span && [end + span[0], end + span[1]];
}

/**
 * The secrets that code spells out, which a check may never get as far as reading. Code is full of words such as
 * "token", so the default takes only a distinctive string without spaces.
 */
export function secretsInSource(source: string, given: SecretRules): Sighting[] {
  const ownKeys = keysOfOptions(source);
  const rules = ownKeys.length > 0 ? { ...given, redact: [...given.redact, ...ownKeys] } : given;
  const found = [...shapesIn(source), ...tokensIn(source)];
  for (const { key, start, end } of keysIn(source, rules)) {
    const rule = ruleFor(rules, key);
    const literal = rule !== 'revealed' && (rule || isSecretKey(key)) && literalAfter(source, start, end);
    if (!literal) continue;
    const value = source.slice(literal[0] + 1, literal[1] - 1);
    if (value === '' || value.includes('${')) continue;
    const isGuessed = isDistinctive(value) && !/\s/.test(value) && secretPartsOf(lastName(key), value).length > 0;
    if (!rule && !isGuessed) continue;
    found.push({ value, origin: 'key', cause: keyCause(lastName(key)), span: [literal[0] + 1, literal[1] - 1] });
  }
  return found;
}
