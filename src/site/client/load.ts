import type { RequirementIndex } from '../requirement-index.ts';
import { UPDATED } from './dom.ts';

export const siteRoot = new URL(document.documentElement.dataset.root ?? './', location.href);

export const inSite = (url: string): string => new URL(url, siteRoot).href;

const loaded = new Map<string, Promise<unknown>>();
document.addEventListener(UPDATED, () => loaded.clear());

/** Fetches once a page, and always asks the server, since a status from an old cache could be a false green. */
export function load<Value>(url: string, parse: (text: string) => Value = JSON.parse): Promise<Value> {
  const loading =
    loaded.get(url) ??
    fetch(inSite(url), { cache: 'no-cache' }).then(async (response) => {
      if (!response.ok) throw new Error(`${url} answered ${response.status}`);
      return parse(await response.text());
    });
  loaded.set(url, loading);
  loading.catch(() => loaded.delete(url));
  return loading as Promise<Value>;
}

export const loadRequirements = () => load<RequirementIndex>('_upheld/requirements.json');
