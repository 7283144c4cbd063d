import { type Trace, traceCitation } from '../../../../model/cited-text.ts';
import { idOfPermalinkFolder } from '../../../../model/permalink.ts';
import { CITATION_INDEX } from '../../addresses.ts';
import type { CitationIndex, PlacedText } from '../../citation-index.ts';
import { earlierWords } from '../../markup/earlier-words.ts';
import { inSite, loadAsScript } from '../load.ts';

export interface Followed extends Trace<PlacedText> {
  /** The one requirement that has the cited text, for certain or not. */
  target: PlacedText | undefined;
  isUnlike: boolean;
}

/** Undefined where the index cannot be loaded. */
export async function followCitation(root: URL, id: string, hash: string): Promise<Followed | undefined> {
  const index = await loadAsScript<CitationIndex>(inSite(CITATION_INDEX, root)).catch(() => undefined);
  if (!index) return undefined;
  const trace = traceCitation({ id, hash }, index.present, index.earlier);
  const target = trace.found ?? (trace.candidates.length === 1 ? trace.candidates[0] : undefined);
  const isUnlike = index.earlier.some((record) => record.isUnlike && record.words === trace.words);
  return { ...trace, target, isUnlike };
}

/** Takes the citation along, with the ID that it named. */
export function goTo(root: URL, { url }: PlacedText, citedId: string): void {
  const address = new URL(inSite(url, root));
  address.search = location.search;
  address.searchParams.set('was', citedId);
  location.replace(address);
}

/** On the page of a permalink whose ID no requirement has: goes to the cited text, or shows what it said. */
export async function followLostCitation(root: URL): Promise<void> {
  const folder = /^r\/([^/]+)\/?(?:index\.html)?$/.exec(location.pathname.slice(root.pathname.length))?.[1];
  const hash = new URLSearchParams(location.search).get('h');
  if (!folder || !hash) return;
  const id = idOfPermalinkFolder(decodeURIComponent(folder));
  const followed = await followCitation(root, id, hash);
  if (followed?.target) return goTo(root, followed.target, id);
  if (!followed?.words) return;
  document.querySelector('.upheld-earlier')?.remove();
  const place = document.querySelector('[data-removed]') ?? document.querySelector('main h1');
  place?.insertAdjacentHTML('afterend', earlierWords(`When it was cited, ${id} read:`, followed.words).html);
}
