import { posix as path } from 'node:path';
import { cameFrom } from '../../places/origin.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';
import { link } from '../item.ts';
import type { FilePlace } from '../listing.ts';
import { type Fields, isMapping, listAt, mappingAt, Misshapen } from '../misshapen.ts';
import { environmentOf } from './environment.ts';
import { portsOf } from './ports.ts';
import { asBoolean } from './variables.ts';
import { volumesOf } from './volumes.ts';

const BOOLEANS = ['privileged', 'read_only', 'init', 'tty', 'stdin_open', 'oom_kill_disable', 'use_api_socket'];
const RENDER = 'read the output of docker compose config';

const isRunnable = (service: unknown) =>
  isMapping(service) && ['image', 'build', 'provider'].some((key) => key in service);

function longSpellings(written: Fields, key: string, longOf: (entry: unknown) => Fields[] | undefined) {
  const list = listAt(written, key);
  if (list instanceof Unresolved) return list;
  const all = list.flatMap((entry, index) => {
    const long = longOf(entry);
    if (!long) throw new Misshapen(`An entry of "${key}" has neither the short nor the long spelling.`, list, index);
    return long.map((one) => cameFrom(one, [list, index]));
  });
  return cameFrom(all, [written, key], (index) => all[Number(index)] && [all[Number(index)] as Fields]);
}

function serviceOf(written: Fields, name: string, { label: file, missing }: FilePlace, topLevel: Fields): Fields {
  const service: Fields = {
    ...written,
    id: `${file} ${name}`,
    file,
    name,
    ports: longSpellings(written, 'ports', portsOf),
    volumes: longSpellings(written, 'volumes', volumesOf),
    environment: environmentOf(written, name, (key) =>
      missing(`the value of ${key} for ${file} ${name} (env_file may set it; ${RENDER})`),
    ),
  };
  for (const key of BOOLEANS) if (key in service) service[key] = asBoolean(service[key], `services.${name}.${key}`);
  if (typeof service.user === 'number') service.user = String(service.user);
  link(service, 'topLevel', topLevel);
  return cameFrom(service, [written]);
}

/** Why a service is only a part of what Compose would run. */
function whyPartial(written: unknown, file: string): string | undefined {
  if (!isMapping(written)) return 'it is unresolved';
  if ('extends' in written) return 'it extends another';
  const isBase = /^(docker-)?compose\.ya?ml$/.test(path.basename(file));
  const isOverride = /\.override\.ya?ml$/.test(file) || (!isBase && !isRunnable(written));
  return isOverride ? 'it overrides one in another file' : undefined;
}

/** The files that `include` names, where they are plain paths. */
function includedBy(document: Fields, file: string): (string | undefined)[] {
  return [document.include ?? []]
    .flat()
    .flatMap((entry) => (isMapping(entry) ? entry.path : entry))
    .map((entry) => (typeof entry === 'string' ? path.join(path.dirname(file), entry) : undefined));
}

export function servicesIn(document: unknown, place: FilePlace, matched: Set<string>): Fields[] {
  const { file, label, missing } = place;
  if (!isMapping(document)) return [];
  const listed = isMapping(document.services) ? Object.values(document.services) : [];
  // Other tools have a key `services` too.
  const isCompose =
    /compose/i.test(path.basename(file)) ||
    listed.some((one) => isRunnable(one) || (isMapping(one) && 'extends' in one));
  if (!isCompose) return [];
  if (includedBy(document, file).some((included) => !included || !matched.has(included))) {
    missing(`the services that ${label} includes (add their files to the patterns, or ${RENDER})`);
  }
  const services = mappingAt(document, 'services');
  if (services instanceof Unresolved || (!services && Object.values(document).some(isRunnable))) {
    missing(`the services of ${label} (they are not plainly under the key services; ${RENDER})`);
  }
  if (!isMapping(services)) return [];
  const topLevel = { networks: document.networks, volumes: document.volumes };
  if (place.hasUnresolved) place.handOver(topLevel);
  return Object.keys(services).flatMap((name) => {
    const written = mappingAt(services, name) ?? {};
    const why = whyPartial(written, file);
    if (why) missing(`all of the service ${name} in ${label} (${why}; ${RENDER})`);
    return why ? [] : [serviceOf(written as Fields, name, place, topLevel)];
  });
}
