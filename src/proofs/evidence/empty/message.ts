import { isRecord } from '../plain-data.ts';
import type { EvidenceSession } from '../session.ts';

/** What `await`, `JSON.stringify` and the matchers ask any object for. */
const PROBES = /^(then|toJSON|asymmetricMatch|nodeType|tagName|hasAttribute|inspect|[$@_].*)$/;
const OPENS_MESSAGE = /\s|^(error|fatal|warning|usage|panic|exception)$/i;
/** What follows the name of a program or an HTTP status, as in `cat: app.ini: No such file or directory`. */
const TELLS_OF_FAILURE =
  /^\(\d+\) |\b(no such file or directory|command not found|permission denied)$|^(not found|forbidden|unauthorized)$/i;

export const onlyAMessage = (file: string): string =>
  `${file} holds only a message, so it has no fields to read. See whether the command that wrote it failed.`;

/** `Error from server (Forbidden): no access` is valid YAML: a mapping with one key. */
export function isMessage(value: unknown): value is Record<string, string> {
  if (!isRecord(value)) return false;
  const keys = Object.keys(value);
  function isPartOfOne(key: string): boolean {
    const text: unknown = Object.getOwnPropertyDescriptor(value, key)?.value;
    return (
      typeof text === 'string' &&
      (OPENS_MESSAGE.test(key) || [text, `${key} ${text}`.trim()].some((words) => TELLS_OF_FAILURE.test(words)))
    );
  }
  return keys.length > 0 && keys.every(isPartOfOne);
}

/** What a failed command leaves in a YAML file has none of the fields that a check forbids, and must not pass for that. */
export function guardMessage(session: EvidenceSession, document: unknown, file: string): unknown {
  if (typeof document === 'string' && /\s|^<|^\p{L}+$/u.test(document)) session.empty.sawMessage(document, file);
  if (!isMessage(document)) return document;
  return new Proxy(document, {
    get(fields, key) {
      if (typeof key === 'symbol' || key in fields || PROBES.test(key)) return Reflect.get(fields, key);
      return session.stopError(onlyAMessage(file), { file, line: 1 });
    },
  });
}
