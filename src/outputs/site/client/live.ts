import { EVENTS } from '../addresses.ts';
import { disclosuresOf } from './disclosures.ts';
import { parseHtml, part, toast, UPDATED } from './dom.ts';
import { inSite } from './load.ts';

/** What the page loads besides its content: when that changes, only a reload will do. */
const frameOf = (page: Document) =>
  [...page.querySelectorAll('head > :is(link, script[src], #upheld-accent), .upheld-brand')]
    .map(({ outerHTML }) => outerHTML)
    .join();

/** A page keeps an image for as long as its address stays. They load before the swap, so that nothing jumps. */
async function reloadImages(page: HTMLElement): Promise<void> {
  const images = [...page.querySelectorAll<HTMLImageElement>('.upheld-prose img:not([src^="data:"])')];
  for (const image of images) {
    image.setAttribute('src', (image.getAttribute('src') ?? '').replace(/#|$/, `?v=${page.dataset.revision}$&`));
    image.loading = 'eager';
  }
  document.adoptNode(page);
  await Promise.allSettled(images.map((image) => image.decode()));
}

/** Swaps the content, and keeps what the reader had opened, focused and scrolled to. */
async function update(): Promise<void> {
  const next = parseHtml(await (await fetch(location.href, { cache: 'no-store' })).text());
  const [old, page] = [part('#upheld-page'), next.getElementById('upheld-page')];
  if (!page || frameOf(next) !== frameOf(document)) return location.reload();
  await reloadImages(page);

  const before = disclosuresOf(old);
  for (const [name, details] of disclosuresOf(page)) details.open = before.get(name)?.open ?? details.open;
  const [focused, top, sidebarTop] = [document.activeElement?.id, scrollY, part('#upheld-sidebar').scrollTop];
  old.replaceWith(page);
  document.title = next.title;
  scrollTo({ top });
  part('#upheld-sidebar').scrollTop = sidebarTop;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event(UPDATED));
}

let events: EventSource | undefined;
let updates = Promise.resolve();

// A browser keeps six connections to a server, so tabs in the background let go of theirs.
function listenWhileVisible(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(inSite(EVENTS));
  events.addEventListener('busy', () => {
    updates = updates.then(() => part('#upheld-checking').removeAttribute('hidden'));
  });
  events.addEventListener('error', () => toast('The server is not answering, so this page may be out of date.'));
  events.addEventListener('revision', ({ data }) => {
    updates = updates
      .then(() => (data === part('#upheld-page').dataset.revision ? undefined : update()))
      .then(
        () => toast(''),
        () => toast('This page could not be updated, so it may be out of date.'),
      );
  });
}

listenWhileVisible();
document.addEventListener('visibilitychange', listenWhileVisible);
