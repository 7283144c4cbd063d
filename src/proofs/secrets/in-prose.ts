import type { Secret, SecretRules } from '../../model/secret.ts';
import { keysIn } from './in-text.ts';
import { isSecretKey, keyCause, ruleFor } from './keys.ts';

const SURROUNDING_SIGNS = /^[("'“‘<[]+|[)"'”’>\].,;:]+$/g;

const looksMadeUp = (word: string) => word.length >= 6 && /\p{L}/u.test(word) && /\d/.test(word);

/**
 * A sentence names a secret without `=` or `:`, as in "log in with the password hunter2". So where a text speaks of a
 * secret or a key, each word that mixes letters and digits is taken for one.
 */
export function secretsInProse(text: string, rules: SecretRules): Secret[] {
  const named = [...keysIn(text, rules)]
    .map(({ key }) => key.replace(/\.+$/, ''))
    .find((key) => ruleFor(rules, key) === 'named' || isSecretKey(key) || /^keys?$/i.test(key));
  if (!named) return [];
  return text
    .split(/[\s=]+/)
    .map((word) => word.replace(SURROUNDING_SIGNS, ''))
    .filter(looksMadeUp)
    .map((value) => ({ value, origin: 'named', cause: keyCause(named) }));
}
