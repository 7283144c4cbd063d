import type { Secret } from '../../model/secret.ts';
import { isSecretKey, VALUE_KEY } from './keys.ts';
import { isWeak } from './values.ts';

export function isPlainMapping(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

const SETTING = /(?<![\w.-])([\w.-]{1,100})["']?[ \t]*[:=][ \t]*["']?([^\s"',;]+)/g;

/** Notes for each weak secret the ordinary keys that have the same value. `ownKeys` are no such, as `key=value`. */
export function withOpenKeys(secrets: Secret[], data: unknown, ownKeys = new Set<string>()): Secret[] {
  const open = new Map(secrets.filter(isWeak).map(({ value }) => [value, new Set<string>()]));
  if (open.size === 0) return secrets;
  const seen = new Set<object>();
  function note(key: string, value: string): void {
    const keys = open.get(value);
    if (keys && !isSecretKey(key) && !VALUE_KEY.test(key) && !ownKeys.has(`${key}=${value}`)) keys.add(key);
  }
  function visit(value: unknown, key: string): void {
    if (typeof value === 'number') note(key, String(value));
    else if (typeof value === 'string') {
      note(key, value);
      for (const [, name = '', given = ''] of value.matchAll(SETTING)) note(name, given);
    } else if (typeof value === 'object' && value !== null && !seen.has(value)) {
      seen.add(value);
      if (Array.isArray(value)) for (const item of value) visit(item, 'value');
      else if (isPlainMapping(value)) {
        for (const [inner, item] of Object.entries(value)) {
          note(inner, inner);
          visit(item, inner);
        }
      }
    }
  }
  visit(data, 'value');
  return secrets.map((secret) => {
    const keys = open.get(secret.value);
    return keys?.size ? { ...secret, openUnder: [...keys] } : secret;
  });
}
