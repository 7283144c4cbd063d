import { refuseEmpty } from '../../empty/empty-evidence.ts';
import { guardMessage } from '../../empty/message.ts';
import type { Reading } from '../../reading.ts';
import { copyOf, Unresolved, withSourceTexts } from '../../unresolved/unresolved.ts';
import { Malformed } from '../malformed.ts';
import { namingCauses } from '../parsers.ts';
import type { Dialect } from './dialect.ts';
import { linesOf, onlyDocument, type ParsedYaml, parseYaml } from './documents.ts';
import type { Version } from './scalars.ts';

export interface YamlFile {
  file: string;
  text: string;
  sha256: string;
}

/** Parsed data takes several times the memory of its text. */
const REMEMBERED_CHARACTERS = 24 * 2 ** 20;

/** Kept for the life of the worker, by dialect and by the hash of the file. No check ever gets these objects, only copies. */
const remembered = new Map<string, Map<string, ParsedYaml>>();
let rememberedCharacters = 0;

function parseOnce(text: string, sha256: string, dialect: Dialect): ParsedYaml {
  const inDialect = remembered.get(dialect.name) ?? new Map<string, ParsedYaml>();
  const known = inDialect.get(sha256);
  if (known) return known;
  const parsed = /\S/.test(text) ? namingCauses(text, () => parseYaml(text, dialect)) : parseYaml('', dialect);
  if (rememberedCharacters + text.length <= REMEMBERED_CHARACTERS) {
    remembered.set(dialect.name, inDialect.set(sha256, parsed));
    rememberedCharacters += text.length;
  }
  return parsed;
}

export function isValidYaml({ text, sha256 }: YamlFile, dialect: Dialect): boolean {
  try {
    parseOnce(text, sha256, dialect);
    return true;
  } catch (error) {
    if (error instanceof Malformed) return false;
    throw error;
  }
}

/** The check's own copy of the documents of a file, with their unresolved values not yet handed over. */
export function documentsIn(
  { session, files, parseText, keepSecretsIn }: Reading,
  { file, text, sha256 }: YamlFile,
  dialect: Dialect,
): ParsedYaml {
  const { documents, hasUnresolved } = parseText(file, text, () => parseOnce(text, sha256, dialect));
  keepSecretsIn(file, hasUnresolved ? withSourceTexts(documents) : documents, { sha256, readAs: dialect.name });
  const copies = copyOf(documents);
  session.parsedFrom?.(copies, {
    file: files.store.label(file),
    size: text.length,
    lines: () => linesOf(text, dialect),
  });
  return { documents: copies, hasUnresolved };
}

async function read(reading: Reading, name: string) {
  const { files, options } = reading;
  const file = await files.one(name);
  const label = files.store.label(file);
  const version = options.version && (String(options.version) as Version);
  const dialect = { name: version ?? 'either', version };
  const { documents, hasUnresolved } = documentsIn(reading, { file, ...(await files.text(file)) }, dialect);
  const handOver = <Data>(data: Data) => (hasUnresolved ? reading.handOver(label, data) : data);
  return { file, label, documents, handOver };
}

export async function yaml(reading: Reading, name: string): Promise<unknown> {
  const { session, files, options } = reading;
  const { file, label, documents, handOver } = await read(reading, name);
  const document = files.parsing(file, () => onlyDocument(documents));
  const handed = handOver(document);
  if (document instanceof Unresolved && options.unresolved !== 'keep') session.stop();
  return guardMessage(session, await reading.deliver(label, handed), label);
}

export async function yamlDocuments(reading: Reading, name: string) {
  const { session, options } = reading;
  const { label, documents, handOver } = await read(reading, name);
  const isPlain = documents.length === 1 && !(documents[0] instanceof Unresolved);
  const value = session.intercept(label, handOver(documents));
  if (!Array.isArray(value)) return value;
  if (value.length === 0) refuseEmpty(session, `YAML documents in ${label}`, options);
  await reading.validate(value, (at) => `${label}, document ${at + 1}`);
  if (isPlain && value.length === 1) value[0] = guardMessage(session, value[0], label);
  return value;
}
