import type { Dialect } from '../../formats/yaml/dialect.ts';
import { Unresolved } from '../../unresolved/unresolved.ts';

const VARIABLE = 'it holds a variable; read the output of docker compose config';

/** `$$` stands for a dollar sign. */
const hasVariable = (text: string) => /\$[{a-z_]/i.test(text.replaceAll('$$', ''));
const unescape = (text: string) => text.replaceAll('$$', '$');

export const DIALECT: Dialect = {
  name: 'compose',
  version: 'go3',
  isFixed: true,
  whyUnknown: (text) => (hasVariable(text) ? VARIABLE : undefined),
  unescape,
};

export type Interpolated = string | Unresolved;

/** A value in a short spelling, such as `${PORT}:80`, whose parts may be known though the whole is not. */
export interface Short {
  text: string;
  /** Set if it has a variable. */
  unknown: Unresolved | undefined;
  /** What a piece of the text stands for. */
  part(piece: string): Interpolated;
}

export function shortOf(value: unknown): Short | undefined {
  if (typeof value === 'string' || typeof value === 'number') {
    return { text: String(value), unknown: undefined, part: (piece) => piece };
  }
  if (!(value instanceof Unresolved) || value.details.why !== VARIABLE) return undefined;
  const part = (piece: string) => (hasVariable(piece) ? value.as(piece) : unescape(piece));
  return { text: value.source, unknown: value, part };
}

/** Splits a text, but not inside `${…}` or the brackets of an IPv6 address. */
export function splitOutside(text: string, separator: string): string[] {
  const pieces: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '[' || text.startsWith('${', at)) depth++;
    else if (depth > 0 && (text[at] === ']' || text[at] === '}')) depth--;
    else if (depth === 0 && text[at] === separator) {
      pieces.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...pieces, text.slice(start)];
}

/** Compose takes these texts for booleans wherever it expects one. Any other is a blank that a tool must fill in first. */
export function asBoolean(value: unknown, name?: string): unknown {
  if (typeof value !== 'string') return value;
  if (/^(true|y|yes|on)$/i.test(value)) return true;
  return /^(false|n|no|off)$/i.test(value)
    ? false
    : new Unresolved(value, { why: 'it is neither true nor false', name });
}
