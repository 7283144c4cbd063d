import type { Config } from '../../model/config.ts';
import type { Folder } from '../../platform/folder.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Document } from '../../model/document.ts';
import { distinct } from '../../model/group-by.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Attributes } from './asciidoc/read-asciidoc.ts';
import { type Collection, ownCollection, readAlike, standardCollection, without } from './collections.ts';
import type { Draft, SourceLine } from './draft.ts';
import { cachePlace, makeRoom, type CacheSide } from './drafts/draft-cache.ts';
import { type DocumentMemory, loadDrafts } from './drafts/load-drafts.ts';
import type { StartProgram } from './extensions/sandboxed-parser.ts';
import { linkPages } from './linking/link-pages.ts';
import { pagesOf, type PlacedDraft } from './linking/pages.ts';
import { dropForeignParents, leaveOut, leftOutMarkers, registerRequirements } from './linking/requirements.ts';
import { Targets } from './linking/targets.ts';
import type { ParseOptions } from './parse-document.ts';
import { isMarkdown } from './source.ts';
import { noRequirements, unread } from './unread.ts';

export type { DocumentMemory };

export interface LoadedDocuments {
  documents: Document[];
  /** How they were read, the standards first. */
  collections?: Collection[];
  requirements: Requirement[];
  /** Those of a standard that its `select` leaves out. They are shown as plain text. */
  unselected?: Requirement[] | undefined;
  diagnostics: Diagnostic[];
  /** Clauses of the spec that belong to no requirement. */
  unmarked: SourceLine[];
}

export interface LoadOptions {
  /** Where the root is a copy of a commit: the checkout whose cache it shares. */
  copy?: { of: string; side: CacheSide } | undefined;
  /** AsciiDoc attributes, over those of the config. */
  attributes?: Attributes | undefined;
  /** Without it, the config's extensions are not run. */
  startProgram?: StartProgram;
  /** Gives the IDs that a `select` leaves out. */
  unselectedOf?: (requirements: Requirement[]) => Set<string>;
  /** In place of the user's. */
  cacheFolder?: string;
}

export const createDocumentMemory = (): DocumentMemory => new Map();

const byPlace = (one: Diagnostic, other: Diagnostic) =>
  one.file === other.file ? (one.line ?? 0) - (other.line ?? 0) : (one.file ?? '') < (other.file ?? '') ? -1 : 1;

const faultsOf = ({ kind, draft }: PlacedDraft): Diagnostic[] => [
  ...draft.diagnostics,
  ...draft.markerFaults.map((fault): Diagnostic => (kind === 'docs' ? { ...fault, severity: 'warning' } : fault)),
];

/** The standards are read first, since the project's own patterns may match their files too. */
async function loadCollections(
  folder: Folder,
  collections: Collection[],
  memory: DocumentMemory | undefined,
  options: LoadOptions,
  extendedFor: (file: string) => ParseOptions['extended'],
) {
  const place = cachePlace(options.copy?.of ?? folder.root, options.copy?.side ?? 'work', options.cacheFolder);
  const files = new Set(collections.flatMap((collection) => collection.files));
  if (files.size > 0) makeRoom(place, [...files]);
  const taken = new Set<string>();
  const loaded: [Collection, Draft[]][] = [];
  for (const whole of collections) {
    const collection = without(whole, taken);
    const drafts: Draft[] = [];
    for (const part of readAlike(collection))
      drafts.push(...(await loadDrafts(folder, part, place, memory, extendedFor)));
    for (const file of [...collection.matched, ...drafts.flatMap(({ embedded }) => embedded)]) taken.add(file);
    loaded.push([collection, drafts]);
  }
  for (const file of memory?.keys() ?? []) if (!files.has(file)) memory?.delete(file);
  return new Map([...loaded.slice(-1), ...loaded.slice(0, -1)]);
}

/** Reads the spec, the manual and the standards. Faults in them are collected, so that one run shows them all. */
export async function loadDocuments(
  folder: Folder,
  config: Config,
  memory?: DocumentMemory,
  options: LoadOptions = {},
): Promise<LoadedDocuments> {
  const diagnostics: Diagnostic[] = [];
  const own = ownCollection(folder, config, options.attributes);
  const standards = Object.entries(config.standards).flatMap((entry) =>
    standardCollection(folder, entry, options.attributes, diagnostics),
  );
  const { startProgram } = options;
  const parser = startProgram && new (await import('./extensions/sandboxed-parser.ts')).SandboxedParser(startProgram);
  const extendedFor = (file: string) => {
    const modules = config.extensions?.[isMarkdown(file) ? 'remark' : 'asciidoctor'];
    return parser && modules?.length ? { modules, parser } : undefined;
  };
  const loaded = await loadCollections(folder, [...standards, own], memory, options, extendedFor).finally(() =>
    parser?.close(),
  );

  const pages = pagesOf(loaded, diagnostics);
  const registry = registerRequirements(pages, diagnostics);
  const unselected = options.unselectedOf?.([...registry.byId.values()]);
  if (unselected?.size) leaveOut(registry, unselected);
  const targets = new Targets(folder.root, pages, registry);
  const documents = linkPages(folder, pages, registry, targets, diagnostics);
  const faults = [...loaded].flatMap(([collection, drafts]) => unread(folder, collection, drafts));
  const isMisnamed = faults.some(({ code }) => code === 'unknown-column');
  // A file that two pages include would say everything twice.
  const all = distinct([
    ...diagnostics,
    ...pages.flatMap(faultsOf).filter(({ code }) => !isMisnamed || code !== 'unknown-column'),
    ...leftOutMarkers(pages),
    ...dropForeignParents(registry),
    ...faults,
  ]);
  all.sort(byPlace);
  if (registry.byId.size === 0 && Object.keys(config.standards).length === 0) all.push(noRequirements(own));
  return {
    documents,
    collections: [...standards, own],
    requirements: [...registry.byId.values()].filter(({ id }) => !registry.unselected.has(id)),
    ...(unselected?.size && { unselected: [...registry.byId.values()].filter(({ id }) => unselected.has(id)) }),
    diagnostics: all,
    unmarked: distinct(pages.flatMap(({ kind, draft }) => (kind === 'spec' ? draft.unmarked : []))),
  };
}
