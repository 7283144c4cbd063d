import { LIMITS } from '../../limits.ts';
import { overLimit } from '../malformed.ts';
import { tooDeep } from '../../plain-data.ts';
import { TEMPLATE_MARK } from '../template.ts';
import { invalid } from './statements.ts';

/** An `ARG` with no default. `${NAME:-word}` gives it one. */
export const UNSET = Symbol('unset');
/** A variable that the base image or the builder may set. */
export const UNKNOWN = Symbol('unknown');

export type VariableValue = string | typeof UNSET | typeof UNKNOWN;

export interface Expansion {
  lookUp(name: string): VariableValue;
  escape: string;
  line: number;
}

function modified(value: VariableValue, modifier: string, word: string | undefined): string | undefined {
  if (value === UNKNOWN) return undefined;
  const isSet = value !== UNSET && !(modifier.startsWith(':') && value === '');
  if (modifier.endsWith('-')) return isSet ? value : word;
  if (modifier.endsWith('+')) return isSet ? word : '';
  // The modifiers that cut or replace by a pattern are not evaluated.
  return isSet && (modifier === '' || modifier.endsWith('?')) ? value : undefined;
}

/** A word as Docker reads it, without its quotes and escapes. Undefined if it holds a variable whose value is not known. */
export function expand(text: string, { lookUp, escape, line }: Expansion): string | undefined {
  let at = 0;

  function take(pattern: RegExp): string {
    pattern.lastIndex = at;
    const [found = ''] = pattern.exec(text) ?? [];
    at += found.length;
    return found;
  }

  function variable(depth: number): string | undefined {
    const isBraced = take(/\{/y) !== '';
    const name = take(/\d+|[\p{L}\d_]+|[@*#?$!-]/uy);
    if (!isBraced) return name ? modified(lookUp(name), '', '') : '$';
    const modifier = take(/:?[-+?]|[#%/]/y);
    if (!name || (!modifier && text[at] !== '}')) throw invalid('a ${…} is not written as Docker takes it', line);
    return modified(lookUp(name), modifier, upTo('}', depth + 1));
  }

  function upTo(end: string | undefined, depth: number): string | undefined {
    if (depth > LIMITS.depth) throw tooDeep(line);
    const parts: (string | undefined)[] = [];
    for (let sign = text[at++]; sign !== end; sign = text[at++]) {
      if (sign === undefined) throw invalid(`a closing ${end} is missing`, line);
      if (end === "'") parts.push(sign);
      else if (sign === '$') parts.push(variable(depth));
      else if (sign === escape && (end !== '"' || ['"', '$', escape].includes(text[at] ?? '')))
        parts.push(text[at++] ?? '');
      else if (end !== '"' && (sign === '"' || sign === "'")) parts.push(upTo(sign, depth + 1));
      else parts.push(sign);
    }
    if (parts.reduce((length, part = '') => length + part.length, 0) > LIMITS.dockerValue) {
      throw overLimit(LIMITS.dockerValue, 'characters in one value', line);
    }
    return parts.includes(undefined) ? undefined : parts.join('');
  }

  return TEMPLATE_MARK.test(text) ? undefined : upTo(undefined, 0);
}
