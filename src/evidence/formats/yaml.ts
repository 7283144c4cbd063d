import { isAlias, isScalar, Lexer, parseAllDocuments, visit, type Document } from 'yaml';
import { counted, LIMITS } from '../limits.ts';
import { lineCounter, Malformed } from './malformed.ts';
import { duplicateKey, plainData, tooDeep } from './plain-data.ts';

/** The parser keeps every token in memory, so they are counted first. */
function limitTokens(text: string): void {
  if (text.length < LIMITS.yamlTokens / 2) return;
  const tokens = new Lexer().lex(text);
  for (let count = 0; !tokens.next().done; count++) {
    if (count > LIMITS.yamlTokens)
      throw new Malformed(`is over the limit of ${counted(LIMITS.yamlTokens)} YAML tokens.`);
  }
}

function validate(document: Document.Parsed, text: string): void {
  const lineOf = (offset = 0) => lineCounter(text)(offset);
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw tooDeep(lineOf(error.pos[0]));
  if (error) {
    // Some of the parser's messages end in a piece of the source.
    const cause = /^[A-Z][a-z]*( [a-z-]+)*$/.test(error.message) ? error.message : error.code.replaceAll('_', ' ');
    throw new Malformed(`is not valid YAML: ${cause.toLowerCase()}.`, lineOf(error.pos[0]));
  }
  const anchors = new Set<string | undefined>();
  let aliases = 0;
  visit(document, {
    Value: (_key, node) => void anchors.add(node.anchor),
    Alias(_key, { source, range }) {
      if (++aliases > LIMITS.yamlAliases) throw tooManyAliases();
      if (!anchors.has(source)) throw new Malformed('is not valid YAML: an alias has no anchor.', lineOf(range?.[0]));
    },
  });
  // The parser's own test is quadratic, and holds `1` and `"1"` to be different though they become one property.
  visit(document, {
    Map(_key, { items }) {
      const names = new Set<unknown>();
      for (const { key } of items) {
        const node = isAlias(key) ? key.resolve(document) : key;
        if (!isScalar(node) || typeof node.value === 'symbol') continue;
        const name = String(node.value ?? '');
        if (names.has(name)) throw duplicateKey(lineOf((isAlias(key) ? key : node).range?.[0]));
        names.add(name);
      }
    },
  });
}

const tooManyAliases = () => new Malformed(`expands past the limit of ${counted(LIMITS.yamlAliases)} YAML aliases.`);

function valueOf(document: Document.Parsed): unknown {
  try {
    return document.toJS({ maxAliasCount: LIMITS.yamlAliases });
  } catch (error) {
    if (error instanceof ReferenceError) throw tooManyAliases();
    if (error instanceof RangeError) throw tooDeep();
    throw new Malformed('is not valid YAML: only a mapping can be merged with <<.');
  }
}

/** The documents that hold something; a stray `---` makes none. */
export function parseDocuments(text: string): unknown[] {
  limitTokens(text);
  const documents = parseAllDocuments(text, {
    schema: 'core',
    merge: true,
    resolveKnownTags: false,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
  for (const document of documents) validate(document, text);
  const values = documents.map(valueOf).filter((value) => value !== null);
  if (values.length === 0) throw new Malformed('holds no YAML document.', 1);
  return plainData(values) as unknown[];
}

export function parse(text: string): unknown {
  const documents = parseDocuments(text);
  if (documents.length === 1) return documents[0];
  throw new Malformed(`holds ${documents.length} YAML documents. Read them all with evidence.yamlDocuments().`);
}
