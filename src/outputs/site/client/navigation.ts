import { anchorOf, firstWhere, nowAndOnUpdate, on } from './dom.ts';
import { inSite, isOnDisk } from './load.ts';

/** Scrolls a column alone; `scrollIntoView` would move the page too. */
function reveal(link: HTMLElement | null | undefined): void {
  const column = link?.closest('nav');
  if (!link || !column) return;
  const offset = link.getBoundingClientRect().top - column.getBoundingClientRect().top;
  if (offset < 0 || offset > column.clientHeight - 40) column.scrollTop += offset - column.clientHeight / 2;
}

let outline: HTMLAnchorElement[] = [];
let marked: HTMLAnchorElement | undefined;

const topOf = (link: { hash: string } | undefined) =>
  (link && document.getElementById(anchorOf(link))?.getBoundingClientRect().top) ?? Infinity;

/** The item that the address names while the page stands where that put it, and otherwise the last one reached. */
function itemBeingRead(): HTMLAnchorElement | undefined {
  const line = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) + 8;
  const named = topOf(location);
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  if (named > line - 16 && named < (isAtEnd ? innerHeight : line)) {
    const link = document.querySelector<HTMLAnchorElement>(
      `#upheld-outline a[href="#${CSS.escape(anchorOf(location))}"]`,
    );
    if (link) return link;
  }
  return outline[firstWhere(outline.length, (index) => topOf(outline[index]) > line) - 1];
}

function markOutline(): void {
  const link = itemBeingRead();
  if (link === marked) return;
  marked?.removeAttribute('aria-current');
  marked = link;
  link?.setAttribute('aria-current', 'location');
  reveal(link);
}

function nameItsFile(link: Element): void {
  if (link instanceof HTMLAnchorElement && link.pathname.endsWith('/')) link.href = inSite(link.href);
}

export function enableNavigation(): void {
  reveal(document.querySelector<HTMLElement>('#upheld-sidebar [aria-current]'));
  nowAndOnUpdate(() => {
    outline = [...document.querySelectorAll<HTMLAnchorElement>('#upheld-outline a')];
    markOutline();
  });
  for (const type of ['scroll', 'hashchange']) addEventListener(type, markOutline);
  on('click', ':popover-open a', (link) => link.closest<HTMLElement>('[popover]')?.hidePopover());
  if (!isOnDisk) return;
  document.querySelectorAll('a[href]:not([href^="#"])').forEach(nameItsFile);
  // For the links that a script adds.
  for (const type of ['pointerdown', 'click'] as const) on(type, 'a[href]', nameItsFile);
}
