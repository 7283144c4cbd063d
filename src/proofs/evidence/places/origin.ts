import type { EvidencePlace } from '../../../model/check.ts';
import { hiddenField } from './hidden-field.ts';

/*
 * How a reader lets a failed assertion point at a line. Nothing here is worked out unless a check fails.
 *
 * A format gives the line of a key path. Tell the session about the very value that the check will get:
 *
 *   session.parsedFrom?.(value, { file, size: text.length, lines: async () => (await import('./ini-lines.ts')).linesOf(text) });
 *
 * That covers every mapping and list inside the value. An object that a reader makes itself says where it came from:
 *
 *   cameFrom(container, [written]);                              // its fields are those of a parsed mapping
 *   cameFrom(effective, [written, 'securityContext'], (key) =>   // some of them come from elsewhere
 *     key in ownContext ? undefined : [podSpec, 'securityContext', key]);
 *   cameFrom(instruction, { file, line });                       // the parser gave its line
 */

/**
 * The line, from 1, of the value at a key path such as `['spec', 'containers', '0', 'image']`. An entry of a mapping
 * is on the line of its key. Where the path leads nowhere, it is the line of the last step that exists.
 */
export type LineOf = (keys: readonly string[]) => number | undefined;

export interface ParsedFile {
  /** As receipts name it. */
  file: string;
  /** The length of the text that `lines` holds on to. */
  size: number;
  /** Called at most once, so it may load a slower parser and parse again. */
  lines(): LineOf | Promise<LineOf>;
}

/** A line, or a key path from an object that was parsed or has an origin itself. The keys need not exist. */
export type Origin = EvidencePlace | readonly [holder: object, ...keys: (string | number)[]];

interface Derivation {
  origin: Origin;
  originOfField: ((key: string) => Origin | undefined) | undefined;
}

const derivations = hiddenField<Derivation>();

/** A field for which `originOfField` gives nothing is looked for under its own key at `origin`. */
export function cameFrom<Item extends object>(
  item: Item,
  origin: Origin,
  originOfField?: Derivation['originOfField'],
): Item {
  derivations.set(item, { origin, originOfField });
  return item;
}

export const derivationOf = (item: object): Derivation | undefined => derivations.get(item);
