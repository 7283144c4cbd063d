import { anchorOf, nowAndOnUpdate, on } from './dom.ts';

let observer: IntersectionObserver | undefined;

/** Scrolls a column alone; `scrollIntoView` would move the page too. */
function reveal(link: HTMLElement | null | undefined): void {
  const column = link?.closest('nav');
  if (!link || !column) return;
  const offset = link.getBoundingClientRect().top - column.getBoundingClientRect().top;
  if (offset < 0 || offset > column.clientHeight - 40) column.scrollTop += offset - column.clientHeight / 2;
}

function followReadingInOutline(): void {
  const links = new Map<Element, HTMLAnchorElement>();
  for (const link of document.querySelectorAll<HTMLAnchorElement>('#upheld-outline a')) {
    const target = document.getElementById(anchorOf(link));
    if (target) links.set(target, link);
  }
  let current: HTMLAnchorElement | undefined;
  observer?.disconnect();
  observer = new IntersectionObserver(
    (entries) => {
      const reached = entries.findLast(({ isIntersecting }) => isIntersecting);
      if (!reached) return;
      current?.removeAttribute('aria-current');
      current = links.get(reached.target);
      current?.setAttribute('aria-current', 'location');
      reveal(current);
    },
    { rootMargin: `-80px 0px ${110 - innerHeight}px` },
  );
  for (const target of links.keys()) observer.observe(target);
}

/** Safari leaves a box that scrolls sideways out of reach of the keyboard. */
function makeScrollersFocusable(): void {
  const boxes = [...document.querySelectorAll<HTMLElement>('.upheld-prose :is(pre, table):not(.upheld-footer *)')];
  for (const box of boxes.filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)) box.tabIndex = 0;
}

export function enableNavigation(): void {
  reveal(document.querySelector<HTMLElement>('#upheld-sidebar [aria-current]'));
  nowAndOnUpdate(followReadingInOutline);
  nowAndOnUpdate(makeScrollersFocusable);
  addEventListener('resize', makeScrollersFocusable);
  on('click', ':popover-open a', (link) => link.closest<HTMLElement>('[popover]')?.hidePopover());
}
