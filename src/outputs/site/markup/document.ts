import type { Document } from '../../../model/document.ts';
import { matrixQuery } from '../addresses.ts';
import { describeTally } from '../appearance.ts';
import type { PageOf } from '../page.ts';
import { hasWideTable } from '../wide-tables.ts';
import { legend } from './legend.ts';
import { markup } from './markup.ts';
import { outlineList, pagerLinks } from './navigation.ts';
import { stackedBar } from './status.ts';
import { documentTitle } from './titles.ts';

type DocumentPage = PageOf<'document'>;

/** From so many requirements on, the browser lays out only those near the window. */
const LONG = 200;

export const shapeClasses = ({ document }: DocumentPage) =>
  markup`upheld-reading${document.requirements.length >= LONG && ' upheld-long'}${hasWideTable(document) && ' upheld-wide'}`;

export function outlineButton({ document }: DocumentPage) {
  if (document.outline.length === 0) return markup``;
  return markup`<button class="upheld-tool upheld-outline-button" type="button" popovertarget="upheld-outline" aria-label="On this page">
    <span class="upheld-icon" data-icon="outline"></span><span>On this page</span>
  </button>`;
}

export function outline(page: DocumentPage) {
  if (page.document.outline.length === 0) return markup``;
  return markup`<nav id="upheld-outline" popover="auto" aria-label="On this page">
    <p class="upheld-group">
      On this page <button class="upheld-button" type="button" popovertarget="upheld-outline"
        popovertargetaction="hide">Close</button>
    </p>
    ${outlineList(page, page.document)}
  </nav>`;
}

export function heading({ document }: DocumentPage) {
  const { titleAnchor } = document;
  return markup`<h1${titleAnchor !== undefined && markup` id="${titleAnchor}"`}>${documentTitle(document, true)}</h1>`;
}

export function tallyLink({ site, root, document }: DocumentPage) {
  const counts = site.tallies.get(document.file);
  if (!counts) return markup``;
  return markup`${stackedBar(counts)} <a href="${root}${matrixQuery({ document: document.file })}">${describeTally(counts)}</a> ${legend}`;
}

export function pager({ site: { readingOrder }, root, document }: DocumentPage) {
  const position = readingOrder.indexOf(document);
  const linkTo = (other?: Document) => other && { href: root + other.url, text: documentTitle(other) };
  return pagerLinks('Previous and next', linkTo(readingOrder[position - 1]), linkTo(readingOrder[position + 1]));
}
