import { Unresolved } from '../../unresolved/unresolved.ts';
import { type Fields, isMapping } from '../misshapen.ts';
import { asBoolean, type Short, shortOf, splitOutside } from './variables.ts';

const HOST_PATH = /^([./~]|\\\\|[a-z]:)/i;

/** The colon of a Windows drive separates nothing. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (const piece of splitOutside(text, ':')) {
    const isAfterDrive = /^[a-z]$/i.test(pieces.at(-1) ?? '');
    pieces.push(isAfterDrive ? `${pieces.pop()}:${piece}` : piece);
  }
  return pieces;
}

function withFlags(flags: string[]): Fields {
  const selinux = flags.find((flag) => /^z$/i.test(flag));
  const propagation = flags.find((flag) => /^r?(private|shared|slave)$/.test(flag));
  return {
    read_only: flags.findLast((flag) => flag === 'ro' || flag === 'rw') === 'ro',
    ...((selinux || propagation) && { bind: { ...(selinux && { selinux }), ...(propagation && { propagation }) } }),
    ...(flags.includes('nocopy') && { volume: { nocopy: true } }),
  };
}

/** A variable may hold any of the parts. */
const allUnknown = (unknown: Unresolved): Fields => ({
  type: unknown,
  source: unknown,
  target: unknown,
  read_only: unknown,
});

/** `[SOURCE:]TARGET[:FLAGS]` */
function fromShort({ text, unknown, part }: Short): Fields | undefined {
  const pieces = piecesOf(text);
  if (pieces.length > 3 || pieces.includes('')) return undefined;
  const [from = '', to, flags] = pieces;
  if (to === undefined) return unknown ? allUnknown(unknown) : { type: 'volume', target: from, read_only: false };
  const source = part(from);
  const target = part(to);
  const type = HOST_PATH.test(from) ? 'bind' : source instanceof Unresolved ? source : 'volume';
  const modes = flags === undefined ? (target instanceof Unresolved ? target : '') : part(flags);
  return {
    type,
    source,
    target,
    ...(modes instanceof Unresolved ? { read_only: modes } : withFlags(modes.split(','))),
  };
}

/** The mount that one entry of `volumes` stands for, or nothing if Compose would refuse it. */
export function volumesOf(entry: unknown): Fields[] | undefined {
  const short = shortOf(entry);
  if (short) {
    const volume = fromShort(short);
    return volume && [volume];
  }
  if (entry instanceof Unresolved) return [allUnknown(entry)];
  if (!isMapping(entry) || !entry.type) return undefined;
  return [{ ...entry, read_only: asBoolean(entry.read_only ?? false) }];
}
