import type { Secret, SecretRules } from '../../model/secret.ts';
import { hintsOf, isSecretKey, keyCause, lastName, ruleFor } from './keys.ts';
import { shapesIn, type Sighting } from './shapes.ts';
import { secretPartsOf, withoutRevealed } from './values.ts';
import { type WrittenValue, writtenValue } from './written-value.ts';

const IN_KEY = /[\w.-]/;
const LONGEST_KEY_PART = 100;

/** Each word that the default or the rules may know as a key. */
export function* keysIn(text: string, rules: SecretRules): Generator<{ key: string; start: number; end: number }> {
  let end = 0;
  for (const { 0: hint, index } of text.matchAll(hintsOf(rules))) {
    if (index < end) continue;
    let start = index;
    while (start > Math.max(end, index - LONGEST_KEY_PART) && IN_KEY.test(text.charAt(start - 1))) start--;
    // The letter of an escaped line break and the dashes of a flag are no part of the key.
    if (start < index && text[start - 1] === '\\') start++;
    while (text[start] === '-' && start < index) start++;
    end = index + hint.length;
    while (end < index + LONGEST_KEY_PART && IN_KEY.test(text.charAt(end))) end++;
    yield { key: text.slice(start, end), start, end };
  }
}

function guessedParts(key: string, { readings, form }: WrittenValue): string[] {
  // Test runners print "PASS: name", and a header or a passphrase has several words.
  if (form !== 'exact' && key === 'PASS') return [];
  if (form === 'prose' && !/(authori[sz]ation|phrase)$/i.test(key)) return [];
  const [longest = '', word = longest] = readings;
  // In `TOKEN=$TOKEN make deploy`, the rest of the line is no value.
  if (word.startsWith('$')) return secretPartsOf(key, word);
  const parts = secretPartsOf(key, longest);
  return parts.length > 0 && word !== longest ? [...parts, ...secretPartsOf(key, word)] : parts;
}

function besideKeys(text: string, rules: SecretRules, isFile: boolean): Sighting[] {
  const found: Sighting[] = [];
  for (const { key, start, end } of keysIn(text, rules)) {
    const rule = ruleFor(rules, key);
    if (!rule && !isSecretKey(key)) continue;
    const written = writtenValue(text, start, end, isFile && rule === 'named');
    if (!written) continue;
    const [longest = ''] = written.readings;
    // In a message, the word after "target:" must not become a secret of the whole run.
    const isExact = isFile || written.form === 'exact' || /^\d+$/.test(longest);
    const origin = rule === 'revealed' || (rule === 'named' && isExact) ? rule : 'key';
    for (const value of origin === 'key' ? guessedParts(key, written) : written.readings) {
      const offset = written.start + longest.indexOf(value);
      if (value) found.push({ value, origin, cause: keyCause(key), span: [offset, offset + value.length] });
    }
  }
  return found;
}

function search(text: string, rules: SecretRules, isFile: boolean): Sighting[] {
  const found = [...besideKeys(text, rules, isFile), ...shapesIn(text)];
  return withoutRevealed(found, found);
}

/** The secrets in any text that a check shows or a value holds: beside a key, or by their shape. */
export const secretsInText = (text: string, rules: SecretRules): Sighting[] => search(text, rules, false);

/** The same for a whole file of no known format. It does not show a key's parents, so `db.password` is any password. */
export const secretsAsWritten = (text: string, { redact, reveal }: SecretRules): Secret[] =>
  search(text, { redact: redact.map(lastName), reveal: reveal.map(lastName) }, true);
