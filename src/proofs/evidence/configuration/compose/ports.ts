import { Unresolved } from '../../unresolved/unresolved.ts';
import { type Fields, isMapping } from '../misshapen.ts';
import { type Interpolated, type Short, shortOf, splitOutside } from './variables.ts';

/** The ports of `80` or `8000-8010`, or nothing if that is neither. */
function portsIn(text: string): number[] | undefined {
  const [, from, to = from] = /^(\d{1,5})(?:-(\d{1,5}))?$/.exec(text) ?? [];
  const first = Number(from);
  const last = Number(to);
  return first <= last && last <= 65_535 ? Array.from({ length: last - first + 1 }, (_, at) => first + at) : undefined;
}

function port(
  target: unknown,
  published: Interpolated | undefined,
  address: Interpolated | undefined,
  protocol: Interpolated,
): Fields {
  return { ...(address && { host_ip: address }), target, ...(published && { published }), protocol };
}

/** `[[IP:]HOST:]CONTAINER[/PROTOCOL]` */
function fromShort({ text, unknown, part }: Short): Fields[] | undefined {
  const [mapping = '', named] = splitOutside(text, '/');
  const pieces = splitOutside(mapping, ':');
  const target = part(pieces.pop() ?? '');
  const host = pieces.pop();
  const written = pieces.join(':').replace(/^\[(.*)\]$/, '$1');
  // A variable may hold the parts that seem to be left out.
  const published = host === undefined ? unknown : part(host);
  const address = pieces.length === 0 ? unknown : part(written);
  const protocol = named === undefined ? (target instanceof Unresolved ? target : 'tcp') : part(named);
  if (target instanceof Unresolved) return [port(target, published, address, protocol)];

  const targets = portsIn(target);
  const hosts = typeof published === 'string' && published ? portsIn(published) : [];
  if (!targets || !hosts || (targets.length > 1 && hosts.length > 0 && hosts.length !== targets.length))
    return undefined;
  const lower = typeof protocol === 'string' ? protocol.toLowerCase() : protocol;
  const isPaired = targets.length > 1 && hosts.length > 0;
  return targets.map((one, at) => port(one, isPaired ? String(hosts[at]) : published, address, lower));
}

function fromLong(written: Fields): Fields[] | undefined {
  const { target, published, protocol } = written;
  const number = typeof target === 'string' ? Number(target) : target;
  if (!Number.isInteger(number) && !(number instanceof Unresolved)) return undefined;
  const asText = typeof published === 'number' && { published: String(published) };
  return [{ ...written, target: number, ...asText, protocol: protocol ?? 'tcp' }];
}

/** The ports that one entry of `ports` stands for, or nothing if Compose would refuse it. */
export function portsOf(entry: unknown): Fields[] | undefined {
  const short = shortOf(entry);
  if (short) return fromShort(short);
  if (entry instanceof Unresolved) return [port(entry, entry, entry, entry)];
  return isMapping(entry) ? fromLong(entry) : undefined;
}
