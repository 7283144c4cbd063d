import { permalink } from '../../model/permalink.ts';
import { anchorOf, parseHtml } from './dom.ts';

/** Takes an anchor that is not on this page for a requirement's ID, and follows its permalink if it has one. */
export async function followMovedAnchor(root: URL): Promise<void> {
  const anchor = anchorOf(location);
  if (!anchor || document.getElementById(anchor)) return;
  const address = new URL(permalink(anchor), root);
  const response = await fetch(address, { cache: 'no-cache' }).catch(() => undefined);
  if (!response?.ok) return;
  const page = parseHtml(await response.text());
  const forward = page.querySelector('body > a:not([class])')?.getAttribute('href');
  // Some hosts answer every address with their home page.
  if (!forward && !page.querySelector('[data-removed]')) return;
  const target = new URL(forward ?? '', address);
  target.search = location.search;
  if (target.pathname !== location.pathname || anchorOf(target) !== anchor) location.replace(target);
}
