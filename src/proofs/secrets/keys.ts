import type { Secret, SecretRules } from '../../model/secret.ts';
import { remembering } from '../../model/remembering.ts';

/** Every key that the default takes for a secret's holds one of these, so a search can pass over all other text. */
const HINTS = 'pass|pwd|secret|token|credential|authori[sz]ation|cookie|key';

const SECRET_WORD =
  /(pass ?(word|phrase)|passwd|(?<!by|com|sur|over|under|low|high|band|multi|render)pass(es)?|pwd|secret|token|credential|authori[sz]ation|cookie)s?$/;
/** A key of this kind opens something. `publicKey`, `cacheKey` and `topologyKey` do not. */
const SECRET_KIND =
  /(api|priv(ate)?|secret|(en|de)cryption|crypto|cipher|access|signing|master|auth|client|licen[cs]e|\bapp|application|session|account|shared|ssh|deploy|hmac|jwt|admin|subscription|role) ?keys?( ?(base|base64|pem|data|hex))?$/;

/** `dbPassword2` and `DB_PASSWORD` are both "db password". */
export const wordsOf = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim()
    .replace(/(?<!base|base6) ?\d{1,2}$/, '');

const MOST_REMEMBERED = 10_000;
const LONGEST_KEY = 200;
const remembered = new Map<string, boolean>();
const hasHint = new RegExp(HINTS, 'i');

/** Whether the default takes a key's value for a secret. */
export function isSecretKey(key: string): boolean {
  if (key.length > LONGEST_KEY || !hasHint.test(key)) return false;
  let isSecret = remembered.get(key);
  if (isSecret === undefined) {
    const words = wordsOf(key);
    isSecret = SECRET_WORD.test(words) || SECRET_KIND.test(words);
    if (remembered.size < MOST_REMEMBERED) remembered.set(key, isSecret);
  }
  return isSecret;
}

export const lastName = (key: string): string => key.slice(key.lastIndexOf('.') + 1);

/** Matches a part of every key that the default or the rules know. */
export const hintsOf = remembering((rules: SecretRules): RegExp => {
  const names = [...rules.redact, ...rules.reveal].map(lastName).filter(Boolean);
  const escaped = names.map((name) => name.replace(/[\\^$*+?()[\]{}|]/g, '\\$&'));
  return new RegExp([...escaped, HINTS].join('|'), 'gi');
});

/** Case is ignored, and `db.password` names a key by its parents. */
function isAmong(names: string[], key: string, parents: string[]): boolean {
  if (names.length === 0) return false;
  const last = lastName(key).toLowerCase();
  return names.some((written) => {
    const name = written.toLowerCase();
    return name.endsWith(last) && `.${[...parents, key].join('.').toLowerCase()}`.endsWith(`.${name}`);
  });
}

/** What the rules say of a key. `redact` wins over `reveal`. */
export function ruleFor(rules: SecretRules, key: string, parents: string[] = []): 'named' | 'revealed' | undefined {
  if (isAmong(rules.redact, key, parents)) return 'named';
  return isAmong(rules.reveal, key, parents) ? 'revealed' : undefined;
}

export const keyCause = (key: string): Secret['cause'] => `the key ${key}`;

/** The keys that hold the value of what their mapping stands for. */
export const VALUE_KEY = /^(value|default|defaultValue)$/i;
