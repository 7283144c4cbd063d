import { existsSync } from 'node:fs';
import path from 'node:path';
import { encodePath } from '../../../model/escape.ts';
import { groupPairs } from '../../../model/group-by.ts';
import type { Requirement } from '../../../model/requirement.ts';
import { idIn } from '../collections.ts';
import type { Reference } from '../draft.ts';
import { DOCUMENT_EXTENSION } from '../source.ts';
import type { PlacedDraft } from './pages.ts';
import { DOWNLOAD, IMAGE, isServable, liesWith, pathsOf } from './paths.ts';
import { encodeFragment, type Registry } from './requirements.ts';

export interface LinkTarget {
  /** Relative to the site's root. A project file that is no page has none. */
  url?: string;
  label: string;
  /** The page whose titles may have the label with its markup. */
  page?: PlacedDraft | undefined;
  /** The project file that `url` serves. */
  asset?: string;
  /** An address from the root of the host, which is left as it is. */
  outside?: string;
  requirement?: Requirement;
}

const stemOf = (file: string) =>
  file
    .normalize('NFC')
    .replace(DOCUMENT_EXTENSION, '')
    .replace(/\.html?$|\/$/, '');

const wholePage = (page: PlacedDraft): LinkTarget => ({ url: page.url, label: page.draft.title, page });

/** Finds what links and images lead to. */
export class Targets {
  readonly #root: string;
  readonly #requirements: Registry['byId'];
  readonly #pagesByStem = new Map<string, PlacedDraft>();
  readonly #pagesByFile: Map<string, PlacedDraft>;
  readonly #pagesByAnchor: Map<string, PlacedDraft[]>;
  /** The folder of each Antora component. */
  readonly #components = new Map<string, string>();

  constructor(root: string, pages: PlacedDraft[], { byId }: Registry) {
    this.#root = root;
    this.#requirements = byId;
    this.#pagesByFile = new Map(pages.map((page) => [page.draft.file, page]));
    this.#pagesByAnchor = groupPairs(pages.flatMap((page) => page.draft.anchors.map((anchor) => [anchor, page])));
    for (const page of pages.toReversed())
      for (const part of page.draft.embedded) this.#pagesByStem.set(stemOf(part), page);
    for (const page of pages) {
      const { component } = page.draft;
      if (component) this.#components.set(component.name, component.folder);
      this.#pagesByStem.set(stemOf(decodeURIComponent(page.url)), page).set(stemOf(page.draft.file), page);
    }
  }

  link(reference: Reference, from: PlacedDraft): LinkTarget | undefined {
    const { path: written, fragment } = reference;
    if (!written) return fragment ? this.#anchor(fragment, from, true) : wholePage(from);
    const paths = pathsOf(reference, from, 'page', this.#components);
    const page = paths.map((file) => this.#pagesByStem.get(stemOf(file))).find(Boolean);
    if (page) return fragment ? this.#anchor(fragment, page, false) : wholePage(page);
    // An ID may end like a file's name, and OGC writes one with a leading slash.
    const named = fragment ? undefined : this.#requirement(written.replace(/^\//, ''), from);
    if (named) return named;
    const isShown = (file: string) => (IMAGE.test(file) || DOWNLOAD.test(file)) && liesWith(from, file);
    const asset = paths.find((file) => isServable(this.#root, file, isShown));
    if (asset) return { url: encodePath(asset) + (fragment && `#${encodeFragment(fragment)}`), label: written, asset };
    const exists = (file: string) => !file.startsWith('../') && existsSync(path.join(this.#root, file));
    const [, top] = /^\/([^/]*)/.exec(written) ?? [];
    // A path that starts in no folder of the project is a page of the site around this one.
    const isHosts =
      top !== undefined &&
      from.collection.standard === undefined &&
      !DOCUMENT_EXTENSION.test(written) &&
      (top === '' ||
        !pathsOf({ ...reference, path: `/${top}` }, from, 'page', this.#components).some(
          (file) => exists(file) && !/(?:^|\/)(?:public|static)\//.test(file),
        ));
    if (isHosts)
      return {
        label: written,
        outside: encodePath(written) + (reference.query ?? '') + (fragment && `#${encodeFragment(fragment)}`),
      };
    return paths.some(exists) ? { label: written } : undefined;
  }

  /** The project path of an image that the site may serve. */
  image(reference: Reference, from: PlacedDraft): string | undefined {
    const paths = pathsOf(reference, from, 'image', this.#components);
    return paths.find((file) => isServable(this.#root, file, (name) => IMAGE.test(name)));
  }

  #requirement(id: string, { collection }: PlacedDraft): LinkTarget | undefined {
    const requirement = this.#requirements.get(idIn(collection, id));
    if (!requirement) return undefined;
    const page = requirement.title ? this.#pagesByFile.get(requirement.document) : undefined;
    return { url: requirement.url, label: requirement.title || id, page, requirement };
  }

  /** A link to a standard's page may also name a requirement by its whole ID. */
  #prefixed(id: string, page: PlacedDraft): LinkTarget | undefined {
    const prefix = idIn(page.collection, '');
    return prefix && id.startsWith(prefix) ? this.#requirement(id.slice(prefix.length), page) : undefined;
  }

  #anchor(fragment: string, page: PlacedDraft, anywhere: boolean): LinkTarget | undefined {
    const holders = this.#pagesByAnchor.get(fragment)?.filter(({ collection }) => collection === page.collection);
    // OGC writes an ID after a slash, and the Rust reference after `r-`.
    const requirement =
      this.#requirement(fragment, page) ?? this.#requirement(fragment.replace(/^(?:\/|r-)/, ''), page);
    if (!holders?.length) return requirement ?? (anywhere ? undefined : this.#prefixed(fragment, page));
    const holder = holders.includes(page) ? page : anywhere && holders.length === 1 ? holders[0] : undefined;
    const heading = holder?.draft.outline.find((entry) => typeof entry !== 'number' && entry.anchor === fragment);
    // Only the page's own heading outranks a requirement of the same name.
    if (!holder || (requirement && !(heading && holder === page))) return requirement;
    const label =
      typeof heading === 'object'
        ? heading.title
        : holder.draft.titleAnchor === fragment
          ? holder.draft.title
          : (holder.draft.labels.find(([anchor]) => anchor === fragment)?.[1] ?? fragment);
    return { url: `${holder.url}#${encodeFragment(fragment)}`, label, page: holder };
  }
}
