import type { Document } from '../../model/document.ts';
import { lookOf, totalOf, type Tally } from '../appearance.ts';
import { entriesNear, holds, isFolder, type NavigationEntry, type NavigationFolder } from '../navigation.ts';
import type { Page } from '../page.ts';
import { markup, type Markup } from './markup.ts';
import { mark } from './status.ts';

/** Up to so many documents, the sidebar lists them all, and with its folders open. */
const [ALL_LISTED, ALL_OPEN] = [80, 30];
const DEEPEST_LEVEL = 2;

function fraction(counts: Tally) {
  const look = counts.failing ? 'failing' : counts.pass === totalOf(counts) ? 'pass' : 'gap';
  return markup`<small data-look="${look}">
    ${counts.pass}/${totalOf(counts)}<span class="upheld-hidden"> pass${look === 'failing' && ', some fail'}</span>
  </small>`;
}

export function sidebarList(page: Page, folder: NavigationFolder, current?: Document): Markup {
  const { site, root } = page;
  const total = site.documents.length;
  const entries = total <= ALL_LISTED ? folder.entries : entriesNear(folder, current);

  function item(entry: NavigationEntry) {
    const isOpen = holds(entry, current);
    if (!isFolder(entry)) {
      const counts = site.tallies.get(entry.file);
      return markup`<a href="${root}${entry.url}"${isOpen && markup` aria-current="page"`}>
        ${entry.title} ${counts && fraction(counts)}
      </a>`;
    }
    if (total > ALL_LISTED && !isOpen) return markup`<a href="${root}${entry.documents[0]?.url}">${entry.label} …</a>`;
    return markup`<details${(isOpen || total <= ALL_OPEN) && ' open'}>
      <summary>${entry.label}</summary>${sidebarList(page, entry, current)}
    </details>`;
  }
  return markup`<ul>
    ${entries.map((entry) => markup`<li>${item(entry)}</li>`)}
    ${entries.length < folder.entries.length && markup`<li><a href="${root}#upheld-documents">All ${total} documents</a></li>`}
  </ul>`;
}

export function outlineList({ site }: Page, { outline }: Document) {
  const top = outline.reduce((least, entry) => (entry.kind === 'heading' ? Math.min(least, entry.depth) : least), 6);
  const item = (level: number, anchor: string, text: Markup | string) =>
    markup`<li data-level="${Math.min(level, DEEPEST_LEVEL)}"><a href="#${anchor}">${text}</a></li>`;
  let level = 0;
  const items = outline.map((entry) => {
    if (entry.kind === 'heading') {
      level = entry.depth - top;
      return level <= DEEPEST_LEVEL && item(level, entry.anchor, entry.title);
    }
    const requirement = site.requirements.get(entry.requirement);
    const name = requirement?.title || entry.requirement;
    return item(level, entry.requirement, markup`${requirement && mark(lookOf(requirement))}${name}`);
  });
  return markup`<ul>${items}</ul>`;
}
