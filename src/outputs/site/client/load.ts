import type { RequirementIndex } from '../requirement-index.ts';
import { UPDATED } from './dom.ts';

export const siteRoot = new URL(document.documentElement.dataset.root ?? './', location.href);

export const isOnDisk = location.protocol === 'file:';

/** On the disk a folder shows as a listing, so there an address has to name the page's file. */
export function inSite(url: string, root = siteRoot): string {
  const address = new URL(url, root);
  if (address.protocol === 'file:' && address.pathname.endsWith('/')) address.pathname += 'index.html';
  return address.href;
}

const loaded = new Map<string, Promise<unknown>>();
document.addEventListener(UPDATED, () => loaded.clear());

function once<Value>(url: string, start: () => Promise<Value>): Promise<Value> {
  const loading = loaded.get(url) ?? start();
  loaded.set(url, loading);
  loading.catch(() => loaded.delete(url));
  return loading as Promise<Value>;
}

/** Fetches once a page, and always asks the server, since a status from an old cache could be a false green. */
export const load = <Value>(url: string, parse: (text: string) => Value = JSON.parse): Promise<Value> =>
  once(url, async () => {
    const response = await fetch(inSite(url), { cache: 'no-cache' });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return parse(await response.text());
  });

/** For a file that `indexScript` wrote. */
export const loadAsScript = <Index>(src: string): Promise<Index> =>
  once(
    src,
    () =>
      new Promise<Index>((resolve, onerror) => {
        const script: HTMLScriptElement & { index?: Index } = document.createElement('script');
        const onload = () => (script.index ? resolve(script.index) : onerror(new Error(`${src} holds no index`)));
        // A cached copy could be of another build than the page.
        document.head.append(Object.assign(script, { src: `${src}?at=${Date.now()}`, onload, onerror }));
      }),
  );

export const loadRequirements = (root = siteRoot): Promise<RequirementIndex> =>
  isOnDisk ? loadAsScript(inSite('_upheld/requirements.js', root)) : load(inSite('_upheld/requirements.json', root));
