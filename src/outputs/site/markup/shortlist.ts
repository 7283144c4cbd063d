import { number } from '../../wording/layout.ts';
import { WHOLE_OVERVIEW } from '../addresses.ts';
import type { SitePage } from '../page.ts';
import { KEPT_ITEMS } from '../site.ts';
import { markup, type Markup, type Value } from './markup.ts';

const SHOWN = 8;
/** On the overview of a large site, the folded part of a list ends once the list has this many characters. */
const LONGEST_LIST = 20_000;

/** How many items a list may hold on this page. */
export const roomOn = ({ site, url }: SitePage): number => (site.isLarge && url === '' ? KEPT_ITEMS : Infinity);

/** A list whose tail is folded away. `anchor` is its place on the page, and `show` gives what an item holds. */
export function shortlist<Item>(page: SitePage, anchor: string, items: Item[], show: (item: Item) => Value) {
  const room = roomOn(page);
  const kept: Markup[] = [];
  let length = 0;
  for (const item of items) {
    if (kept.length >= room || (room < Infinity && kept.length >= SHOWN && length > LONGEST_LIST)) break;
    const shown = markup`<li>${show(item)}</li>`;
    kept.push(shown);
    length += shown.html.length;
  }
  const rest = markup`<p><a href="${page.root}${WHOLE_OVERVIEW}#${anchor}">See all ${number(items.length)}</a></p>`;
  const tail = markup`<details class="upheld-more" data-key="${anchor}"${page.url === WHOLE_OVERVIEW && ' open'}>
    <summary>${number(items.length - SHOWN)} more</summary>
    <ul class="upheld-list">${kept.slice(SHOWN)}</ul>${kept.length < items.length && rest}
  </details>`;
  return markup`${items.length > 0 && markup`<ul class="upheld-list">${kept.slice(0, SHOWN)}</ul>`}${items.length > SHOWN && tail}`;
}

/** Says what a term means, where a reader first meets it. */
export const explanation = (text: Value) => markup`<p class="upheld-quiet upheld-meaning">${text}</p>`;

/** A shortlist under a heading, or nothing where it is empty. */
export function listSection<Item>(
  page: SitePage,
  name: string,
  title: string,
  items: Item[],
  show: (item: Item) => Value,
  meaning?: string,
) {
  const anchor = `upheld-${name}`;
  if (items.length === 0) return markup``;
  return markup`<section>
    <h2 id="${anchor}">${title}</h2>${meaning && explanation(meaning)}<div class="upheld-card">${shortlist(page, anchor, items, show)}</div>
  </section>`;
}
