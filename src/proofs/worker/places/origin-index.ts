import type { EvidencePlace } from '../../../model/check.ts';
import { hiddenField } from '../../evidence/places/hidden-field.ts';
import { derivationOf, type Origin, type ParsedFile } from '../../evidence/places/origin.ts';
import { isObject } from '../../evidence/plain-data.ts';
import type { ReadTrace } from './read-trace.ts';

/** A place, or all that is needed to work one out. */
export type Spot = EvidencePlace | { source: ParsedFile; keys: string[] };

interface Position {
  source: ParsedFile;
  parent?: Position;
  key?: string;
}

/** Never calls a getter, since reading an unresolved value would record it as missing. */
export const fieldOf = (holder: object, key: string): unknown => Object.getOwnPropertyDescriptor(holder, key)?.value;

/** Much faster, for a value that has just been parsed and has no getter yet. */
const plainField = (holder: object, key: string) => (holder as Record<string, unknown>)[key];

const positions = hiddenField<Position>();

function index(value: unknown, position: Position, read: typeof fieldOf): void {
  if (!isObject(value) || positions.get(value)) return;
  positions.set(value, position);
  for (const key of Object.keys(value)) {
    const child = read(value, key);
    if (isObject(child)) index(child, { source: position.source, parent: position, key }, read);
  }
}

const keysOf = ({ parent, key }: Position): string[] => (parent && key !== undefined ? [...keysOf(parent), key] : []);

/** Leads from a mapping or a list that a check holds back to its file. */
export class OriginIndex {
  private readonly trace: ReadTrace | undefined;
  private readonly unindexed: [value: unknown, source: ParsedFile][] = [];

  constructor(trace: ReadTrace | undefined) {
    this.trace = trace;
  }

  add(value: unknown, source: ParsedFile): void {
    // A traced check is known to fail. Any other may pass, and should then have paid nothing.
    if (this.trace) index(value, { source }, plainField);
    else this.unindexed.push([value, source]);
  }

  spotOf(origin: Origin): Spot | undefined {
    for (const [value, source] of this.unindexed.splice(0)) index(value, { source }, fieldOf);
    return this.follow(origin, []);
  }

  private follow(origin: Origin, further: string[]): Spot | undefined {
    if ('file' in origin) return origin;
    const [holder, ...keys] = origin;
    return (
      this.below(holder, [...keys.map(String), ...further]) ?? this.above(holder, [...keys.map(String), ...further])
    );
  }

  /** By the deepest object on the path whose origin is known. */
  private below(given: object, keys: string[]): Spot | undefined {
    const holder = this.trace?.originalOf(given) ?? given;
    const [key, ...rest] = keys;
    const child = key === undefined ? undefined : fieldOf(holder, key);
    return (isObject(child) ? this.below(child, rest) : undefined) ?? this.own(holder, keys);
  }

  /** For a list or a mapping that a reader made, by the field that the check found it in. */
  private above(given: object, keys: string[]): Spot | undefined {
    const read = this.trace?.firstReadOf(this.trace.originalOf(given));
    return read && (this.own(read.holder, [read.key, ...keys]) ?? this.above(read.holder, [read.key, ...keys]));
  }

  private own(holder: object, keys: string[]): Spot | undefined {
    const derivation = derivationOf(holder);
    const [key, ...rest] = keys;
    const ofField = key === undefined ? undefined : derivation?.originOfField?.(key);
    if (ofField) return this.follow(ofField, rest);
    if (derivation) return this.follow(derivation.origin, keys);
    const position = positions.get(holder);
    return position && { source: position.source, keys: [...keysOf(position), ...keys] };
  }
}
