import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../../files/project-files.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Reference } from '../draft.ts';
import { DOCUMENT_EXTENSION } from '../source.ts';
import type { Page } from './pages.ts';
import { encodeFragment, type Registry } from './requirements.ts';

const IMAGE_EXTENSION = /\.(apng|avif|bmp|gif|ico|jpe?g|png|svg|webp)$/i;

export interface Target {
  /** Relative to the site's root. A project file that is no page has none. */
  url?: string;
  label: string;
  requirement?: Requirement;
}

const stemOf = (file: string) =>
  file
    .normalize('NFC')
    .replace(DOCUMENT_EXTENSION, '')
    .replace(/\.html?$|\/$/, '');

/** The project paths that a reference may mean. AsciiDoc counts from the page, people from the included file. */
function pathsOf({ path: written, file }: Reference, { draft }: Page): string[] {
  if (written.startsWith('/')) return [path.posix.join('.', written)];
  return [...new Set([draft.file, file])].map((from) => path.posix.join(path.posix.dirname(from), written));
}

/** Finds what links and images lead to. */
export class Targets {
  readonly #root: string;
  readonly #requirements: Registry['byId'];
  readonly #pagesByStem = new Map<string, Page>();
  readonly #pagesByAnchor = new Map<string, Page[]>();

  constructor(root: string, pages: Page[], { byId }: Registry) {
    this.#root = root;
    this.#requirements = byId;
    for (const page of pages.toReversed())
      for (const part of page.draft.embedded) this.#pagesByStem.set(stemOf(part), page);
    for (const page of pages) {
      this.#pagesByStem.set(stemOf(decodeURIComponent(page.url)), page).set(stemOf(page.draft.file), page);
      for (const anchor of page.draft.anchors) {
        const holders = this.#pagesByAnchor.get(anchor);
        if (holders) holders.push(page);
        else this.#pagesByAnchor.set(anchor, [page]);
      }
    }
  }

  link(reference: Reference, from: Page): Target | undefined {
    const { path: written, fragment } = reference;
    if (!written) return fragment ? this.#anchor(fragment, from, true) : { url: from.url, label: from.draft.title };
    const paths = pathsOf(reference, from);
    const page = paths.map((file) => this.#pagesByStem.get(stemOf(file))).find(Boolean);
    if (page) return fragment ? this.#anchor(fragment, page, false) : { url: page.url, label: page.draft.title };
    // An ID may end like a file's name, and OGC writes one with a leading slash.
    const named = fragment ? undefined : this.#requirement(written.replace(/^\//, ''));
    if (named) return named;
    return paths.some((file) => !file.startsWith('../') && existsSync(path.join(this.#root, file)))
      ? { label: written }
      : undefined;
  }

  /** The project path of an image that the site may serve. */
  image(reference: Reference, from: Page): string | undefined {
    return pathsOf(reference, from).find((file) => {
      try {
        const real = realpathSync(path.join(this.#root, file));
        const inProject = !file.startsWith('../') && isInside(this.#root, real);
        return inProject && IMAGE_EXTENSION.test(file) && IMAGE_EXTENSION.test(real) && statSync(real).isFile();
      } catch {
        return false;
      }
    });
  }

  #requirement(id: string): Target | undefined {
    const requirement = this.#requirements.get(id);
    return requirement && { url: requirement.url, label: requirement.title || id, requirement };
  }

  #anchor(fragment: string, page: Page, anywhere: boolean): Target | undefined {
    const holders = this.#pagesByAnchor.get(fragment);
    const requirement = this.#requirement(fragment) ?? this.#requirement(fragment.replace(/^\//, ''));
    if (!holders) return requirement;
    const holder = holders.includes(page) ? page : anywhere && holders.length === 1 ? holders[0] : undefined;
    const heading = holder?.draft.outline.find((entry) => typeof entry !== 'number' && entry.anchor === fragment);
    // Only the page's own heading outranks a requirement of the same name.
    if (!holder || (requirement && !(heading && holder === page))) return requirement;
    const label =
      typeof heading === 'object'
        ? heading.title
        : holder.draft.titleAnchor === fragment
          ? holder.draft.title
          : fragment;
    return { url: `${holder.url}#${encodeFragment(fragment)}`, label };
  }
}
