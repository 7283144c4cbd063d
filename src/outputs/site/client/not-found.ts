import { followLostCitation } from './citations/follow.ts';
import { followMovedAnchor } from './citations/moved.ts';

/** The page is served at any depth and from any sub-path, so the site's root has to be looked for. */
async function findRoot(): Promise<URL | undefined> {
  for (let folder = new URL('.', location.href); ; folder = new URL('..', folder)) {
    const response = await fetch(new URL('_upheld/not-found.js', folder), { method: 'HEAD' }).catch(() => undefined);
    if (response?.ok) return folder;
    if (folder.pathname === '/') return undefined;
  }
}

void findRoot().then((root) => {
  if (!root) return;
  for (const link of document.querySelectorAll<HTMLAnchorElement | HTMLLinkElement>('[data-path]')) {
    link.href = new URL(link.dataset.path ?? '', root).href;
  }
  return Promise.all([followMovedAnchor(root), followLostCitation(root)]);
});
