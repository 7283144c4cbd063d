import path from 'node:path';
import { encodePath } from '../../../model/escape.ts';
import { type Diagnostic, problem } from '../../../model/diagnostic.ts';
import type { Document } from '../../../model/document.ts';
import type { Collection } from '../collections.ts';
import type { Draft } from '../draft.ts';

export interface PlacedDraft extends Pick<Document, 'kind' | 'url'> {
  draft: Draft;
  collection: Collection;
}

const SITE_OWN = /^(r|matrix|source|badges|_upheld|index\.html|report\.json)(\/|$)/i;
const FOLDER_PAGES = ['index', '_index', 'readme'];

/** Case and accents do not tell folders apart on every system. */
const keyOf = (route: string) => route.normalize('NFC').toLowerCase();

/** A standard's pages stay where they are, wherever its folder is. */
function routeOf(file: string, { standard, folder }: Collection): string {
  const route = file.slice(0, -path.posix.extname(file).length);
  return standard === undefined ? route : `standards/${standard}/${path.posix.relative(`/${folder}`, `/${route}`)}`;
}

/** The manual cannot take a file from the spec by including it. */
const partsOf = ({ file, embedded }: Draft, spec: ReadonlySet<string>) =>
  embedded.filter((part) => spec.has(file) || !spec.has(part));

/** The drafts that no other includes, and the files that they show. */
export function outermost(drafts: Draft[], spec: ReadonlySet<string>): { pages: Set<Draft>; shown: Set<string> } {
  const included = new Set(drafts.flatMap((draft) => partsOf(draft, spec)));
  const pages = drafts.filter(({ file }) => !included.has(file));
  return { pages: new Set(pages), shown: new Set(pages.flatMap((draft) => partsOf(draft, spec))) };
}

/** A file that another includes is no page. */
function standalone(drafts: Draft[], spec: ReadonlySet<string>): Draft[] {
  const { pages, shown } = outermost(drafts, spec);
  // Files that only include each other would all vanish.
  for (const draft of drafts) {
    if (pages.has(draft) || shown.has(draft.file)) continue;
    pages.add(draft);
    for (const part of partsOf(draft, spec)) shown.add(part);
  }
  return drafts.filter((draft) => pages.has(draft));
}

/** Decides which drafts are pages, and where. */
export function pagesOf(loaded: Map<Collection, Draft[]>, diagnostics: Diagnostic[]): PlacedDraft[] {
  const chosen = [...loaded].flatMap(([collection, drafts]) =>
    standalone(drafts, collection.spec).map((draft) => ({ draft, collection, route: routeOf(draft.file, collection) })),
  );
  const taken = new Set(chosen.map(({ route }) => keyOf(route)));
  const named = chosen.map((page) => ({ page, ...path.posix.parse(page.route) }));
  for (const name of FOLDER_PAGES) {
    for (const { page, dir, base } of named) {
      // The root is the overview's. Only `index` insists on its folder; the others give way.
      if (base.toLowerCase() !== name || !dir || (name !== 'index' && taken.has(keyOf(dir)))) continue;
      page.route = dir;
      taken.add(keyOf(dir));
    }
  }

  const owners = new Map<string, string>();
  return chosen.map(({ draft, collection, route }) => {
    const { file } = draft;
    const rival = owners.get(keyOf(route));
    const clash = (message: string, hint: string) => diagnostics.push(problem('url-clash', message, hint, { file }));
    if (rival !== undefined) {
      const message = `${rival} and ${file} would both be the page ${route}/.`;
      clash(message, 'Rename one of them, or exclude it with a leading ! in the config.');
    } else if (SITE_OWN.test(route)) {
      const message = `${file} would be the page ${route}/, where the site keeps its own files.`;
      clash(message, 'Move or rename it, or use a folder above it as the root.');
    }
    owners.set(keyOf(route), rival ?? file);
    return { draft, collection, kind: collection.spec.has(file) ? 'spec' : 'docs', url: `${encodePath(route)}/` };
  });
}
