import type { Secret } from '../../model/secret.ts';
import { wordsOf } from './keys.ts';

const SWITCH =
  /^(true|false|yes|no|on|off|null|nil|none|undefined|~|enabled?|disabled?|required|optional|always|never|auto)$/i;
/** Permissions in a workflow, the modes of `fetch`, the schemes of a header, and the type in a declaration. */
const SETTING_WORD = /^(read|write|inherit|include|omit|same-origin|bearer|basic|string|str)$/i;
const VERSION = /^([\^~]|[<>]=?)?v?\d+\.[\dx]+(\.[\dx]+(-[\w.]+)?)?$|^[\^~]\d+$/;
const DURATION = /^\d{1,4}(ms|[smhd])$/;
const FILE_PATH = /^(\.{1,2}|~)?(\/[a-z.][a-z\d_.-]*){2,}$|^\.\/[\w.-]+$/;
const BLANKED = /^[\s*•,.:;{}()[\]-]*$|^<[\w -]+>$|\[redacted\]/;

/** What stands for a value that is kept elsewhere: a variable, a template's field or a command's output. */
const REFERENCE = /\$?\{\{.*?\}\}|\$+\{[^{}]*\}|\$+\([^()]*\)|\$+([A-Z_][A-Z\d_]*|[a-z_]+)(?![\w$])|%[A-Z_]+%/g;
const EXPRESSION =
  /^!(Ref|Sub|GetAtt|ImportValue|secret|vault)\b|^(var|local|data|module|process\.env|secrets|this|self)\.[\w.]+$|^arn:aws|^[a-z_][A-Za-z_.]*[([].*[)\]];?$/;
/** A shell writes `${VAR:-default}` and Spring `${db.password:default}`, but `${env:NAME}` names a source. */
const DEFAULT_OF_VARIABLE =
  /\$\{(?:(?!(?:env|sys|ssm|self|opt|param|input|file|vault|secrets?):)[\w.-]+:(?![-=?+])|\w+:?[-=])([^{}]+)\}/g;

/** A value without what it only refers to: itself, nothing, or the default in `${VAR:-default}`. */
export function literalsOf(value: string): string[] {
  const text = value.trim();
  if (SWITCH.test(text) || BLANKED.test(text) || EXPRESSION.test(text)) return [];
  const rest = text.replace(REFERENCE, '');
  if (rest === text) return [text];
  const defaults = [...text.matchAll(DEFAULT_OF_VARIABLE)].flatMap(([, given = '']) => literalsOf(given));
  // Around a reference stand a scheme, a user or punctuation. Anything more may be a password with a `$` in it.
  const isOnlyReference = /^(\w+[ :])?[^\p{L}\p{N}]*$/u.test(rest) || (/\{\{|\$\{/.test(text) && !/\d/.test(rest));
  return isOnlyReference ? defaults : [text, ...defaults];
}

function isUsualSetting(key: string, value: string): boolean {
  const words = wordsOf(key);
  // `max_tokens: 4096` and `pass: 12` count something.
  if (/^\d+$/.test(value)) return /[^s]s$/.test(words) || value.length < (/passw|pwd|phrase/.test(words) ? 2 : 4);
  if (SETTING_WORD.test(value) || VERSION.test(value) || DURATION.test(value) || FILE_PATH.test(value)) return true;
  if (/^(old)?pwd$/.test(words)) return /^(\/|[A-Z]:\\)/.test(value);
  if (/(proxy|cgi|grpc) pass$/.test(words)) return true;
  // These give the name of a secret that Kubernetes or Compose keeps.
  if (/(pull|existing.*) secrets?$/.test(words)) return /^[a-z][a-z\d.-]*$/.test(value);
  return words === 'secrets' && /^[a-z]+([-_.][a-z]+)*$/.test(value);
}

/** What is secret in the value of a key that the default knows. */
export const secretPartsOf = (key: string, value: string): string[] =>
  literalsOf(value).filter((literal) => !isUsualSetting(key, literal));

export const isPlainWord = (text: string): boolean => /^(\p{Lu}?\p{Ll}{1,15}|\p{Lu}{1,15})$/u.test(text);

/** Whether a value is unlikely to stand in other text by chance. */
export const isDistinctive = (value: string): boolean => value.length >= 8 && !isPlainWord(value);

/** Hidden wherever it stands, in the results of every check. */
export const isHiddenEverywhere = ({ origin, value }: Secret): boolean =>
  origin === 'named' || (origin !== 'revealed' && isDistinctive(value));

/** Hidden only beside its key, and where the check that met it shows it as a whole value. */
export const isWeak = (secret: Secret): boolean => secret.origin !== 'revealed' && !isHiddenEverywhere(secret);

/** Drops what the default found inside the value of a revealed key. */
export function withoutRevealed<Found extends Secret>(found: Found[], known: Secret[]): Found[] {
  if (found.length === 0) return found;
  const revealed = known.filter(({ origin }) => origin === 'revealed');
  return found.filter(({ origin, value, cause }) => {
    if (origin === 'named' || origin === 'revealed') return true;
    // The same value under another key stays a secret.
    return !revealed.some((one) =>
      one.value === value ? origin === 'shape' || one.cause === cause : one.value.includes(value),
    );
  });
}
