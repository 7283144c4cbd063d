import type { Document } from '../../model/document.ts';
import { groupBy } from '../../model/group-by.ts';

export interface NavigationFolder {
  label: string;
  entries: NavigationEntry[];
  /** Everything below it, in reading order. */
  documents: Document[];
}
export type NavigationEntry = NavigationFolder | Document;

export const isFolder = (entry: NavigationEntry): entry is NavigationFolder => 'entries' in entry;

export const compareNames = new Intl.Collator('en', { numeric: true }).compare;
const isIndex = (name: string) => /^(_?index|readme)\.[^.]+$/i.test(name);
const isOpening = (name: string) =>
  /^(overview|intro(duction)?|(quick-?)?start|getting-started)(\.[^.]+)?$/i.test(name);
const labelOf = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]+/g, ' ');

function folderOf(label: string, documents: Document[], depth: number): NavigationFolder {
  const byName = groupBy(documents, ({ file }) => file.split('/')[depth] ?? '');
  const named = [...byName].map(([name, below]) => {
    const isFile = below[0]?.file.split('/').length === depth + 1;
    const entry = isFile ? (below[0] as Document) : simplified(folderOf(labelOf(name), below, depth + 1));
    const lead = below.find(({ file }) => isFile || isIndex(file.split('/')[depth + 1] ?? ''));
    const order = lead?.order ?? below.reduce((least, { order = Infinity }) => Math.min(least, order), Infinity);
    return { name, entry, order: isIndex(name) ? -Infinity : order };
  });
  const entries = named
    .sort(
      (a, b) =>
        a.order - b.order ||
        Number(isOpening(b.name)) - Number(isOpening(a.name)) ||
        Number(isFolder(a.entry)) - Number(isFolder(b.entry)) ||
        compareNames(a.name, b.name),
    )
    .map(({ entry }) => entry);
  return { label, entries, documents: entries.flatMap((entry) => (isFolder(entry) ? entry.documents : entry)) };
}

/** A folder that holds one thing is only a longer way to it. */
const simplified = (folder: NavigationFolder): NavigationEntry =>
  folder.entries.length === 1 ? (folder.entries[0] as NavigationEntry) : folder;

/** The specs and the docs as trees: an index first, then by `order`, then an overview, then by name with numbers in order. */
export function navigationOf(documents: Document[]): NavigationFolder[] {
  const byKind = groupBy(documents, ({ kind }): string => kind);
  return Object.entries({ spec: 'Specification', docs: 'Documentation' }).flatMap(([kind, label]) => {
    const held = byKind.get(kind);
    if (!held) return [];
    const folder = folderOf(label, held, 0);
    const only = simplified(folder);
    return isFolder(only) ? { ...only, label } : folder;
  });
}

const NEIGHBOURS = 10;

export const holds = (entry: NavigationEntry, document?: Document): boolean =>
  entry === document || (document !== undefined && isFolder(entry) && entry.documents.includes(document));

/** The entries around the open document. A full list on every page would grow with the square of a site's size. */
export function entriesNear({ entries }: NavigationFolder, current?: Document): NavigationEntry[] {
  const position = entries.findIndex((entry) => holds(entry, current));
  const start = Math.max(0, Math.min(position - NEIGHBOURS, entries.length - 2 * NEIGHBOURS - 1));
  return entries.slice(start, start + 2 * NEIGHBOURS + 1);
}
