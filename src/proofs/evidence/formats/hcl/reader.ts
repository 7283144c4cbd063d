import { copyOf } from '../../unresolved/unresolved.ts';
import { readerOf } from '../placed-reader.ts';
import { watchDynamicBlocks } from './dynamic-blocks.ts';
import { parse } from './hcl.ts';
import type { HclBody } from './types.ts';

/** Laid out as HCL's JSON syntax would be, so that `redact: ['db.password']` finds a key by its block. */
function byName({ attributes, blocks }: HclBody): unknown {
  const named = blocks.map((block) => {
    const path = [block.type, ...(Array.isArray(block.labels) ? block.labels : [])];
    // In `variable "db_password" { default = … }` the label is the key.
    const own = /^(variable|output)$/.test(block.type) && (block.attributes.default ?? block.attributes.value);
    const inner = path.reduceRight((value: unknown, key) => ({ [key]: value }), byName(block));
    const manifest = /^kubernetes_secret(_v1)?$/.test(path[1] ?? '') && {
      kind: 'Secret',
      stringData: block.attributes.data,
    };
    return [inner, own && { [path.at(-1) as string]: own }, manifest, block.forEach];
  });
  return [attributes, named];
}

/** `password = var.password` holds no secret, but the strings inside an expression may. */
function searchable(body: HclBody): unknown {
  const sources: string[] = [];
  const literal = copyOf(body, ({ source }) => {
    sources.push(source);
    return [...source.matchAll(/"((?:\\.|[^"\\\n])*)"/g)].map(([, text]) => text);
  });
  return [byName(literal), sources];
}

export const hcl = readerOf({
  parse,
  lacking: ({ attributes, blocks }) =>
    blocks.length + Object.keys(attributes).length === 0 ? 'attributes or blocks' : undefined,
  isOneOfMany: true,
  searchable,
  finish: watchDynamicBlocks,
});
