import { parse as parseToml, TomlError } from 'smol-toml';
import { LIMITS } from '../limits.ts';
import { Malformed, overLimit } from './malformed.ts';
import { plainData } from '../plain-data.ts';

export function parse(text: string): unknown {
  if (text.length > LIMITS.yamlOrTomlBytes) throw overLimit(LIMITS.yamlOrTomlBytes, 'bytes');
  try {
    return plainData(parseToml(text, { maxDepth: LIMITS.depth, integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The lines after the first quote the source.
    const cause = error.message.replace(/^Invalid TOML document: |\n.*/gs, '');
    throw new Malformed(`is not valid TOML: ${cause}.`, error.line);
  }
}
