import { isDeepStrictEqual } from 'node:util';
import { Unresolved } from '../../unresolved/unresolved.ts';
import { Malformed } from '../malformed.ts';
import { isRecord } from '../../plain-data.ts';

export type Mapping = Record<string, unknown>;

/** One `<<` key of a mapping. */
export interface Merge {
  value: unknown;
  line: number;
  source: string;
  /** The keys that the mapping itself sets above it. */
  keysAbove: string[];
}

/** An entry that a merge brings in, and the mapping that has it. */
export interface Merged {
  value: unknown;
  from: Mapping;
}

const sourcesOf = ({ value }: Merge): unknown[] => (Array.isArray(value) ? value : [value]);

/** A merge of something unknown leaves all of the mapping unknown. */
export const unresolvedSource = (merges: Merge[]): Unresolved | undefined =>
  merges.flatMap(sourcesOf).find((source) => source instanceof Unresolved);

/** In a list of mappings, the first that has a key gives its value. */
function entriesOf(merge: Merge): Map<string, Merged> {
  const entries = new Map<string, Merged>();
  for (const from of sourcesOf(merge)) {
    if (!isRecord(from)) throw new Malformed('is not valid YAML: only a mapping can be merged with <<.', merge.line);
    for (const [key, value] of Object.entries(from)) if (!entries.has(key)) entries.set(key, { value, from });
  }
  return entries;
}

/**
 * What the merges add to a mapping, whose own keys win. Where parsers pick different winners, the value is unresolved.
 * `overridesAbove` is for go-yaml 2, which lets a merge replace the keys above it.
 */
export function mergedEntries(own: Mapping, merges: Merge[], path: string[], overridesAbove: boolean) {
  const merged = new Map<string, Merged>();
  for (const merge of merges) {
    for (const [key, entry] of entriesOf(merge)) {
      const isOwn = Object.hasOwn(own, key);
      if (isOwn && !(overridesAbove && merge.keysAbove.includes(key))) continue;
      const rival = isOwn ? { value: own[key] } : merged.get(key);
      if (!rival) merged.set(key, entry);
      else if (!isDeepStrictEqual(rival.value, entry.value)) {
        const why = isOwn
          ? 'a << key below it sets another value, and tools differ on which wins; move the << key up'
          : 'two << keys set it, and tools differ on which wins; write one, as in <<: [*a, *b]';
        const details = { why, line: merge.line, name: [...path, key].join('.') };
        merged.set(key, { value: new Unresolved(merge.source, details), from: entry.from });
      }
    }
  }
  return merged;
}
