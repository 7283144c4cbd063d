import { cameFrom } from '../../places/origin.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import { type Fields, isMapping, Misshapen } from '../misshapen.ts';
import { shortOf, splitOutside } from './variables.ts';

/** A name with no value takes that of the shell that runs Compose. */
const fromShell = (service: string, key: string) =>
  new Unresolved(`\${${key}}`, { why: 'it comes from the shell', name: `services.${service}.environment.${key}` });

function fromList(list: unknown[], service: string): Fields | Unresolved {
  const entries: [string, unknown][] = [];
  for (const [index, entry] of list.entries()) {
    const short = shortOf(entry);
    if (!short && entry instanceof Unresolved) return entry;
    if (!short) throw new Misshapen('An entry of "environment" must be like NAME=value.', list, index);
    const [name = ''] = short.unknown ? splitOutside(short.text, '=') : short.text.split('=');
    const key = short.part(name);
    if (key instanceof Unresolved) return key;
    entries.push([key, name === short.text ? fromShell(service, key) : short.part(short.text.slice(name.length + 1))]);
  }
  return cameFrom(Object.fromEntries(entries), [list], (key) => [
    list,
    entries.findLastIndex(([name]) => name === key),
  ]);
}

/** A mapping of names to texts, from either spelling. `onUnknown` hears of each absent name that an `env_file` may set. */
export function environmentOf(
  written: Fields,
  service: string,
  onUnknown: (name: string) => void,
): Fields | Unresolved {
  const own = ownEnvironment(written, service);
  if (!written.env_file || own instanceof Unresolved) return own;
  const watched = new Proxy(own, {
    get(fields, key) {
      // Matchers and printers ask any object for names too, but for none in capitals.
      if (typeof key === 'string' && !(key in fields) && /^[A-Z][A-Z\d_]*$/.test(key)) onUnknown(key);
      return Reflect.get(fields, key);
    },
  });
  return cameFrom(watched, [own]);
}

function ownEnvironment(written: Fields, service: string): Fields | Unresolved {
  const environment = written.environment ?? {};
  if (environment instanceof Unresolved) return environment;
  if (Array.isArray(environment)) return fromList(environment, service);
  if (!isMapping(environment))
    throw new Misshapen('"environment" must be a mapping or a list.', written, 'environment');
  const entries = Object.entries(environment).map(([key, value]) => {
    if (value === null) return [key, fromShell(service, key)];
    if (value instanceof Unresolved) return [key, value];
    if (typeof value === 'object') throw new Misshapen('A value of "environment" must be a text.', environment, key);
    return [key, String(value)];
  });
  return cameFrom(Object.fromEntries(entries) as Fields, [written, 'environment']);
}
