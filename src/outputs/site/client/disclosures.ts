import { attempt } from '../../../model/attempt.ts';
import { nowAndOnUpdate, on } from './dom.ts';
import { keepPlace, type Place, placeNow } from './reading-place.ts';

/** Each disclosure under a name that it keeps from one version of the page to the next. */
export function disclosuresOf(page: ParentNode): Map<string, HTMLDetailsElement> {
  const seen = new Map<string, number>();
  const named = [...page.querySelectorAll('details')].map((details) => {
    const name = details.dataset.key ?? details.closest<HTMLElement>('[data-for]')?.dataset.for ?? '';
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return [`${seen.get(name)} ${name}`, details] as const;
  });
  return new Map(named);
}

interface Left {
  open: string[];
  top: number;
  place?: Place | undefined;
}

const storageKey = () => `upheld ${location.pathname}`;

/** How the reader left this page, if they have come back to it. */
export function asItWasLeft(): Left | undefined {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (visit?.type === 'navigate') return undefined;
  // Nothing may be stored, or the browser may store nothing.
  return attempt(() => JSON.parse(sessionStorage.getItem(storageKey()) ?? '') as Left);
}

function remember(): void {
  const open = [...disclosuresOf(document)].flatMap(([name, details]) => (details.open ? name : []));
  const left: Left = { open, top: scrollY, place: placeNow() };
  attempt(() => sessionStorage.setItem(storageKey(), JSON.stringify(left)));
}

const closed = () => [...document.querySelectorAll<HTMLDetailsElement>('main details:not([open])')];

function labelButton(): void {
  const button = document.getElementById('upheld-open-all');
  if (!button) return;
  button.hidden = !document.querySelector('main details');
  button.textContent = document.querySelector('main details:not([open])') ? 'Open all' : 'Close all';
}

export function enableDisclosures(): void {
  const left = asItWasLeft();
  const open = new Set(left?.open);
  if (left) for (const [name, details] of disclosuresOf(document)) details.open = open.has(name);
  keepPlace(left?.place);
  addEventListener('pagehide', remember);

  nowAndOnUpdate(labelButton);
  on('click', 'main summary', () => setTimeout(labelButton));
  on('click', '#upheld-open-all', () => {
    const shouldOpen = closed().length > 0;
    for (const details of document.querySelectorAll<HTMLDetailsElement>('main details')) details.open = shouldOpen;
    labelButton();
  });

  // The stylesheet does the same where a browser knows ::details-content.
  addEventListener('beforeprint', () => {
    const opened = closed();
    for (const details of opened) details.open = true;
    addEventListener('afterprint', () => opened.forEach((details) => (details.open = false)), { once: true });
  });
}
