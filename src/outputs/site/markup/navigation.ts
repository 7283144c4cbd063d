import type { Document } from '../../../model/document.ts';
import { captionOf } from '../../wording/wording.ts';
import { WHOLE_OVERVIEW } from '../addresses.ts';
import { lookOf, lookOfTally, passesOf, totalOf, type Tally } from '../appearance.ts';
import { entriesNear, holds, isFolder, type NavigationEntry, type NavigationFolder } from '../navigation.ts';
import type { SitePage } from '../page.ts';
import { markup, type Markup, type Value } from './markup.ts';
import { mark } from './status.ts';
import { documentTitle, titleAt } from './titles.ts';

/** Up to so many documents, the sidebar lists them all, and with its folders open. */
const [ALL_LISTED, ALL_OPEN] = [80, 30];
const DEEPEST_LEVEL = 2;
/** Of more requirements than this, the outline lists an even sample, like a dictionary's thumb index, and each failure. */
const MOST_OUTLINED = 500;

function fraction(counts: Tally) {
  const look = lookOfTally(counts);
  return markup`<small data-look="${look === 'partial' ? 'gap' : look}">
    ${passesOf(counts)}/${totalOf(counts)}<span class="upheld-hidden"> pass${look === 'failing' && ', some fail'}</span>
  </small>`;
}

export function sidebarList(page: SitePage, folder: NavigationFolder, current?: Document): Markup {
  const { site, root } = page;
  const total = site.documents.length;
  const entries = total <= ALL_LISTED ? folder.entries : entriesNear(folder, current);

  function item(entry: NavigationEntry) {
    const isOpen = holds(entry, current);
    if (!isFolder(entry)) {
      const counts = site.tallies.get(entry.file);
      return markup`<a href="${root}${entry.url}"${isOpen && markup` aria-current="page"`}>
        <span>${documentTitle(entry)}</span> ${counts && totalOf(counts) > 0 && fraction(counts)}
      </a>`;
    }
    if (total > ALL_LISTED && !isOpen) return markup`<a href="${root}${entry.documents[0]?.url}">${entry.label} …</a>`;
    return markup`<details${(isOpen || total <= ALL_OPEN) && ' open'}>
      <summary>${entry.label}</summary>${sidebarList(page, entry, current)}
    </details>`;
  }
  return markup`<ul>
    ${entries.map((entry) => markup`<li>${item(entry)}</li>`)}
    ${entries.length < folder.entries.length && markup`<li><a href="${root}${WHOLE_OVERVIEW}#upheld-documents">All ${total} documents</a></li>`}
  </ul>`;
}

export function outlineList({ site }: SitePage, document: Document) {
  const { outline, requirements } = document;
  const top = outline.reduce((least, entry) => (entry.kind === 'heading' ? Math.min(least, entry.depth) : least), 6);
  const item = (level: number, anchor: string, text: Markup | string) =>
    markup`<li data-level="${Math.min(level, DEEPEST_LEVEL)}"><a href="#${anchor}">${text}</a></li>`;
  // A link lays its children out as columns, so a title with markup has to be one child.
  const titled = (anchor: string, title: string) =>
    document.markedTitles ? markup`<span>${titleAt(document, anchor, title)}</span>` : title;
  const step = Math.ceil(requirements.length / MOST_OUTLINED);
  let [level, position] = [0, 0];
  const items = outline.map((entry) => {
    if (entry.kind === 'heading') {
      level = entry.depth - top;
      return level <= DEEPEST_LEVEL && item(level, entry.anchor, titled(entry.anchor, entry.title));
    }
    const requirement = site.requirements.get(entry.requirement);
    if (position++ % step > 0 && !(requirement && lookOf(requirement) === 'failing')) return false;
    const name = requirement?.title
      ? titled(requirement.id, requirement.title)
      : markup`<q>${entry.requirement} ${requirement && captionOf(requirement)}</q>`;
    return item(level, entry.requirement, markup`${requirement && mark(lookOf(requirement))}${name}`);
  });
  return markup`<ul>${items}</ul>`;
}

type PagerLink = { href: string; text: Value } | false | undefined;

export function pagerLinks(label: string, previous: PagerLink, next: PagerLink) {
  const link = (rel: string, word: string, to: PagerLink) =>
    to && markup`<a rel="${rel}" href="${to.href}"><small>${word}</small> ${to.text}</a>`;
  const links = [link('prev', 'Previous', previous), link('next', 'Next', next)];
  return markup`${(previous || next) && markup`<nav class="upheld-pager" aria-label="${label}">${links}</nav>`}`;
}
