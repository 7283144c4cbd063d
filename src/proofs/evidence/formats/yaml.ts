import { CST, isAlias, isCollection, isNode, isPair, isScalar, Lexer, parseAllDocuments } from 'yaml';
import type { Document, Node } from 'yaml';
import { LIMITS } from '../limits.ts';
import { lineCounter, Malformed, overLimit } from './malformed.ts';
import { duplicateKey, plainData, tooDeep, tooManyValues } from './plain-data.ts';

const opensNode = (token: string) => token === CST.SCALAR || /^(["'[{]|[-?]$)/.test(token);

/** The parser keeps every token in memory, so they are counted first. */
function limitTokens(text: string): void {
  if (text.length > LIMITS.yamlOrTomlBytes) throw overLimit(LIMITS.yamlOrTomlBytes, 'bytes');
  if (text.length < LIMITS.yamlDocuments) return;
  let [tokens, nodes, documents, depth] = [0, 0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    if (++tokens > LIMITS.yamlTokens) throw overLimit(LIMITS.yamlTokens, 'YAML tokens');
    if (opensNode(token) && ++nodes > LIMITS.yamlNodes) throw overLimit(LIMITS.yamlNodes, 'YAML keys and values');
    if (/^(---|\.\.\.)$/.test(token) && ++documents > LIMITS.yamlDocuments) {
      throw overLimit(LIMITS.yamlDocuments, 'YAML documents');
    }
    if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
    if ((token === '[' || token === '{') && ++depth > LIMITS.depth) throw tooDeep();
  }
}

function refuseErrors({ errors: [error] }: Document, text: string): void {
  if (!error) return;
  const line = lineCounter(text)(error.pos[0]);
  if (error.code === 'RESOURCE_EXHAUSTION') throw tooDeep(line);
  // Some of the parser's messages end in a piece of the source.
  const cause = /^[A-Z][a-z]*( [a-z-]+)*$/.test(error.message) ? error.message : error.code.replaceAll('_', ' ');
  throw new Malformed(`is not valid YAML: ${cause.toLowerCase()}.`, line);
}

/**
 * Refuses doubled keys, and aliases that would expand too far, before anything is expanded. The parser's own tests
 * hold `1` and `"1"` to be different keys though they become one property, and miss what merges cost.
 */
function refuseExpansion(documents: Document[], text: string): void {
  const lineOf = (node: Node) => lineCounter(text)(node.range?.[0] ?? 0);
  const anchors = new Map<string, { node: Node; size: number }>();
  let [values, aliases] = [0, 0];

  function refuseDoubled(key: unknown, names: Set<string>): void {
    const node = isAlias(key) ? anchors.get(key.source)?.node : key;
    if (!isNode(key) || !isScalar(node) || typeof node.value === 'symbol') return;
    const name = String(node.value ?? '');
    if (names.has(name)) throw duplicateKey(lineOf(key));
    names.add(name);
  }

  function walk(node: unknown, depth: number): void {
    if (!isNode(node)) return;
    if (depth > LIMITS.depth) throw tooDeep(lineOf(node));
    const size = isAlias(node) ? anchors.get(node.source)?.size : 1;
    if (size === undefined) throw new Malformed('is not valid YAML: an alias has no anchor.', lineOf(node));
    if (isAlias(node) && ++aliases > LIMITS.yamlAliases) throw overLimit(LIMITS.yamlAliases, 'YAML aliases');
    const before = values;
    if ((values += size) > LIMITS.values) throw tooManyValues();
    // Until its end an anchor has no size, so an alias inside it expands for ever.
    const anchor = { node, size: Infinity };
    if (node.anchor) anchors.set(node.anchor, anchor);
    const names = new Set<string>();
    for (const item of isCollection(node) ? node.items : []) {
      if (isPair(item)) refuseDoubled(item.key, names);
      for (const part of isPair(item) ? [item.key, item.value] : [item]) walk(part, depth + 1);
    }
    anchor.size = values - before;
  }

  for (const { contents } of documents) {
    anchors.clear();
    walk(contents, 0);
  }
}

function valueOf(document: Document): unknown {
  try {
    return document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    throw new Malformed('is not valid YAML: only a mapping can be merged with <<.');
  }
}

/** The documents that hold something; a stray `---` makes none. */
export function parseDocuments(source: string): unknown[] {
  // To YAML a lone CR ends a line. The parser would let a comment run on over the keys after it.
  const text = source.replace(/\r(?!\n)/g, '\n');
  limitTokens(text);
  const documents = parseAllDocuments(text, {
    schema: 'core',
    merge: true,
    intAsBigInt: true,
    resolveKnownTags: false,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
  for (const document of documents) refuseErrors(document, text);
  refuseExpansion(documents, text);
  const values = documents.map(valueOf).filter((value) => value !== null);
  if (values.length === 0) throw new Malformed('holds no YAML document.', 1);
  return plainData(values) as unknown[];
}

export function parse(text: string): unknown {
  const documents = parseDocuments(text);
  if (documents.length === 1) return documents[0];
  throw new Malformed(`holds ${documents.length} YAML documents. Read them all with evidence.yamlDocuments().`);
}
