import { type EmptyOptions, refuseEmpty } from '../../empty/empty-evidence.ts';
import { guardMessage } from '../../empty/message.ts';
import type { YamlOptions } from '../../readers.ts';
import type { ReaderSteps } from '../../reading.ts';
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
  { session, files, parseText, keepSecretsIn }: ReaderSteps,
  { file, text, sha256 }: YamlFile,
  dialect: Dialect,
  keys: string[],
): ParsedYaml {
  const { documents, hasUnresolved } = parseText(file, text, keys, () => parseOnce(text, sha256, dialect));
  keepSecretsIn(file, hasUnresolved ? withSourceTexts(documents) : documents, keys, { sha256, readAs: dialect.name });
  const copies = copyOf(documents);
  session.parsedFrom?.(copies, {
    file: files.store.label(file),
    size: text.length,
    lines: () => linesOf(text, dialect),
  });
  return { documents: copies, hasUnresolved };
}

async function read(reading: ReaderSteps, name: string, options: YamlOptions | undefined, keys: string[]) {
  const { session, files } = reading;
  const file = await files.one(name);
  const label = files.store.label(file);
  const version = options?.version && (String(options.version) as Version);
  const dialect = { name: version ?? 'either', version };
  const { documents, hasUnresolved } = documentsIn(reading, { file, ...(await files.text(file)) }, dialect, keys);
  const keep = options?.unresolved === 'keep';
  const handOver = <Data>(data: Data) =>
    hasUnresolved ? session.unresolved.handOver(data, { file: label, keep }) : data;
  return { file, label, documents, keep, handOver };
}

export async function yaml(reading: ReaderSteps, name: string, options?: YamlOptions): Promise<unknown> {
  const { session, files } = reading;
  const { schema, keys } = reading.settle(options, ['schema', 'redact', 'unresolved', 'version']);
  const { file, label, documents, keep, handOver } = await read(reading, name, options, keys);
  const document = files.parsing(file, () => onlyDocument(documents));
  const handed = handOver(document);
  if (document instanceof Unresolved && !keep) session.stop();
  const value = session.intercept(label, handed);
  await reading.validate(schema, [[label, value]]);
  return guardMessage(session, value, label);
}

export async function yamlDocuments(reading: ReaderSteps, name: string, options?: YamlOptions & EmptyOptions) {
  const { session } = reading;
  const { schema, keys } = reading.settle(options, ['schema', 'redact', 'unresolved', 'version', 'allowEmpty']);
  const { label, documents, handOver } = await read(reading, name, options, keys);
  const isPlain = documents.length === 1 && !(documents[0] instanceof Unresolved);
  const value = session.intercept(label, handOver(documents));
  if (!Array.isArray(value)) return value;
  if (value.length === 0) refuseEmpty(session, `YAML documents in ${label}`, options);
  if (schema !== undefined) {
    const labelled = value.map((one, at): [string, unknown] => [`${label}, document ${at + 1}`, one]);
    await reading.validate(schema, labelled);
  }
  if (isPlain && value.length === 1) value[0] = guardMessage(session, value[0], label);
  return value;
}
