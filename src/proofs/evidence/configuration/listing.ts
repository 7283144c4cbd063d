import { refuseEmpty } from '../empty/empty-evidence.ts';
import { isMessage } from '../empty/message.ts';
import { Malformed } from '../formats/malformed.ts';
import type { Dialect } from '../formats/yaml/dialect.ts';
import { linesOf } from '../formats/yaml/documents.ts';
import { documentsIn, isValidYaml, type YamlFile } from '../formats/yaml/reader.ts';
import type { Reading } from '../reading.ts';
import { Unresolved } from '../unresolved/unresolved.ts';
import { Misshapen } from './misshapen.ts';

/** What one tool's files hold, and how to list it. */
export interface ToolListing<Name extends string> {
  /** What is missing when there is none: `Kubernetes objects`. */
  things: string;
  /** Completes "is not …": `a valid manifest`. */
  valid: string;
  /** The first list is the one that must not be empty. */
  lists: [Name, ...Name[]];
  dialect: Dialect;
  /** Every file of the tool has this word, so one without it need not be valid YAML. */
  sign?: RegExp;
  /** Set if `itemsOf` makes unresolved values of its own. */
  addsUnresolved?: true;
  /** Whether to leave a file unparsed. If that leaves something unknown, it says so through `missing`. */
  skips?(file: YamlFile, missing: (what: string) => void): boolean;
  itemsOf(documents: unknown[], place: FilePlace): Record<Name, object[]>;
}

export interface FilePlace {
  /** As the patterns found it. */
  file: string;
  /** As receipts and IDs show it. */
  label: string;
  /** `itemsOf` sets it when it makes a value unresolved. */
  hasUnresolved: boolean;
  missing(what: string): void;
  /** For data that only a link leads to. */
  handOver(data: object): void;
}

/** The files that match, less those whose name shows that they are no YAML, unless the check spelled that name out. */
export async function yamlFiles({ files }: Reading, patterns: string | string[]): Promise<string[]> {
  const named = new Set([patterns].flat());
  return (await files.glob(patterns)).filter((file) => /\.(ya?ml|json)(\.\w+)?$/i.test(file) || named.has(file));
}

function pathTo(wanted: object | undefined, value: unknown): string[] | undefined {
  if (value === wanted) return [];
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, child] of Object.entries(value)) {
    const rest = pathTo(wanted, child);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

function itemsIn<Name extends string>(
  listing: ToolListing<Name>,
  documents: unknown[],
  place: FilePlace,
  text: string,
) {
  try {
    return listing.itemsOf(documents, place);
  } catch (error) {
    if (!(error instanceof Misshapen)) throw error;
    const keys = [...(pathTo(error.holder, documents) ?? []), String(error.key)];
    throw new Malformed(`is not ${listing.valid}. ${error.message}`, linesOf(text, listing.dialect)(keys));
  }
}

/** A list is put together when the check asks for it, so that an audit changes only the lists that it uses. */
function joined<Name extends string>(names: Name[], byFile: Partial<Record<Name, object[]>>[]) {
  const all = {} as Record<Name, object[]>;
  for (const name of names) {
    const set = (value: object[]) => Object.defineProperty(all, name, { value, writable: true })[name];
    const get = () => set(byFile.flatMap((items) => items[name] ?? []));
    Object.defineProperty(all, name, { enumerable: true, configurable: true, get, set });
  }
  return all;
}

/** Lists the items of all the files. With none at all the check stops, and they are missing. */
export async function listAll<Name extends string>(
  reading: Reading,
  listing: ToolListing<Name>,
  patterns: string | string[],
  found: string[],
): Promise<Record<Name, object[]>> {
  const { session, files, options } = reading;
  const byFile: Partial<Record<Name, object[]>>[] = [];
  let isEmpty = true;
  let isWhole = true;
  function missing(what: string): void {
    isWhole = false;
    session.missing(what);
  }

  async function list(file: string): Promise<void> {
    const source = { file, ...(await files.text(file)) };
    const label = files.store.label(file);
    // Many JSON files have comments, which YAML refuses.
    const isOtherJson = /\.json$/i.test(file) && !/"(kind|services|jobs)"/.test(source.text);
    if (isOtherJson || listing.skips?.(source, missing)) return;
    const isOfOtherKind = !named.has(file) && listing.sign?.test(source.text) === false;
    if (isOfOtherKind && !isValidYaml(source, listing.dialect)) return;
    const { documents, hasUnresolved } = documentsIn(reading, source, listing.dialect);
    if (
      documents.some(
        (document) => typeof document === 'string' || document instanceof Unresolved || isMessage(document),
      )
    ) {
      missing(`${listing.things} in ${label} (it holds a message, a template or a tagged document)`);
    }
    const handOver = (data: object) => void reading.handOver(label, data);
    const place = { file, label, hasUnresolved, missing, handOver };
    const items = files.parsing(file, () => itemsIn(listing, documents, place, source.text));
    if (place.hasUnresolved || listing.addsUnresolved) handOver(items);
    isEmpty &&= items[listing.lists[0]].length === 0;
    byFile.push(session.intercept(label, items) as Partial<typeof items>);
  }

  const named = new Set([patterns].flat());
  files.tolerate(found, options);
  for (const file of found) {
    await list(file).catch((error: unknown) => {
      if (!files.wasMalformed(file)) throw error;
      isWhole = false;
    });
  }

  const all = joined(listing.lists, byFile);
  if (!isEmpty) return all;
  if (!isWhole) session.stop();
  refuseEmpty(session, `${listing.things} in ${files.nameOf(patterns)}`, options);
  return all;
}
