import type { Secret, SecretRules } from '../../model/secret.ts';
import { secretsInText } from './in-text.ts';
import { isSecretKey, keyCause, ruleFor, VALUE_KEY } from './keys.ts';
import { markedBy } from './marked.ts';
import { isPlainMapping, withOpenKeys } from './open-keys.ts';
import { isDistinctive, isWeak, literalsOf, secretPartsOf } from './values.ts';
import { shapesIn } from './shapes.ts';

/** What is known of a value from where it lies. */
interface Suspicion extends Pick<Secret, 'origin' | 'cause'> {
  /** Set where only a key's name speaks for it. That says nothing of the mappings below. */
  guessedKey?: string;
}

/** Hiding a field's name would hide that word everywhere. Any other key, such as an address, is data. */
const FIELD_NAME = /^[\p{L}_$ -]*(\d{1,3}[\p{L}_ -]*)?$/u;
const NAME_KEY = /^(name|key)$/i;
/** No key with its value, and no shape, fits in less or does without one of these. */
const MAY_HOLD_SECRET = /[=:> ].|^eyJ/s;

const isPasswordFlag = (word: unknown) => typeof word === 'string' && /^-([a-z]*u|p|-.*user)/i.test(word);

/** In `passwords: { alice: … }` the values are secrets. In `secrets: { db: { file: … } }` they are settings. */
const isEntryOfPlural = (parent: string, key: string, value: unknown) =>
  /[^s]s$/i.test(parent) &&
  !/(name|id|file|path|ref|url|user|type)$/i.test(key) &&
  typeof value === 'string' &&
  isDistinctive(value) &&
  /^(?=.*\d)(?=.*[a-z])[^\s#]+$/i.test(value);

/** The secrets in a structured value, and in each of its texts. */
export function secretsInData(data: unknown, rules: SecretRules): Secret[] {
  const found = new Map<string, Secret>();
  const parents: string[] = [];
  const ancestors = new Set<object>();
  /** For each weak value, the keys under which it is secret. */
  const ownKeys = new Set<string>();

  function add({ value, origin, cause }: Secret): void {
    const secret = { value, origin, cause };
    if (value && !found.has(origin + value)) found.set(origin + value, secret);
    if (isWeak(secret)) ownKeys.add(`${parents.at(-1)}=${value}`);
  }

  function visitScalar(value: unknown, standing?: Suspicion): void {
    if (standing?.origin === 'named' || standing?.origin === 'revealed') {
      add({ ...standing, value: String(value) });
      if (standing.origin === 'revealed') return;
    } else if (standing && typeof value !== 'boolean') {
      const { guessedKey } = standing;
      const parts = guessedKey === undefined ? literalsOf(String(value)) : secretPartsOf(guessedKey, String(value));
      for (const part of parts) add({ ...standing, value: part });
    }
    if (typeof value === 'string' && MAY_HOLD_SECRET.test(value)) secretsInText(value, rules).forEach(add);
  }

  function standingOf(key: string, value: unknown, outer?: Suspicion): Suspicion | undefined {
    if (outer?.origin === 'named') return outer;
    const rule = ruleFor(rules, key, parents);
    if (rule) return { origin: rule, cause: keyCause(key) };
    if (outer && outer.guessedKey === undefined) return outer;
    if (isSecretKey(key)) return { origin: 'key', cause: keyCause(key), guessedKey: key };
    if (outer?.guessedKey && (VALUE_KEY.test(key) || isEntryOfPlural(outer.guessedKey, key, value))) return outer;
    return undefined;
  }

  function visitEntry(key: string, value: unknown, outer?: Suspicion): void {
    const standing = standingOf(key, value, outer);
    parents.push(key);
    visit(value, standing);
    parents.pop();
  }

  /** A shape such as `curl -u name:password` spans several words of a command that is given as a list. */
  function visitCommand(words: string[]): void {
    for (const secret of shapesIn(words.join(' '))) {
      add(secret);
      // Each word is shown alone, and a short secret is hidden only as a whole value.
      const word = isWeak(secret) && words.find((one) => one.endsWith(secret.value));
      if (word) add({ ...secret, value: word });
    }
  }

  function visitList(list: unknown[], standing?: Suspicion): void {
    if (standing?.origin !== 'revealed' && list.some(isPasswordFlag))
      visitCommand(list.filter((one) => typeof one === 'string'));
    list.forEach((item, index) => {
      const flag = list[index - 1];
      const followsFlag = typeof flag === 'string' && typeof item === 'string' && /^--(?!no-|ask-)[\w-]+$/.test(flag);
      if (followsFlag && !item.startsWith('-')) visitEntry(flag.slice(2), item, standing);
      visit(item, standing);
    });
  }

  function visitMapping(mapping: Record<string, unknown>, standing?: Suspicion): void {
    const isRevealed = standing?.origin === 'revealed';
    let name: unknown;
    let valueKey: string | undefined;
    for (const key in mapping) {
      if (standing?.origin === 'named' && !FIELD_NAME.test(key)) add({ ...standing, value: key });
      if (key.length <= 5) {
        if (NAME_KEY.test(key)) name = mapping[key];
        else if (VALUE_KEY.test(key)) valueKey = key;
      }
      for (const marked of (!isRevealed && markedBy(key, mapping)) || []) {
        visitEntry(marked.key, marked.value, { origin: 'key', cause: marked.cause });
      }
      if (key !== valueKey) visitEntry(key, mapping[key], standing);
    }
    if (valueKey === undefined) return;
    const byName = typeof name === 'string' ? standingOf(name, mapping[valueKey], standing) : undefined;
    visitEntry(valueKey, mapping[valueKey], byName ?? standing);
  }

  function visit(value: unknown, standing?: Suspicion): void {
    if (value === null || value === undefined || typeof value === 'function') return;
    if (typeof value !== 'object') return visitScalar(value, standing);
    if (ancestors.has(value)) return;
    ancestors.add(value);
    if (Array.isArray(value)) visitList(value, standing);
    else if (value instanceof Map) value.forEach((item, key) => visitEntry(String(key), item, standing));
    else if (isPlainMapping(value)) visitMapping(value, standing);
    ancestors.delete(value);
  }

  visit(data);
  const secrets = [...found.values()];
  return ownKeys.size > 0 ? withOpenKeys(secrets, data, ownKeys) : secrets;
}
