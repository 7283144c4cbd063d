import { permalinkOf, shortHash, webFolder } from '../addresses.ts';
import { markup } from '../markup/markup.ts';
import { anchorOf, nowAndOnUpdate, on, toast } from './dom.ts';
import { inSite, siteRoot } from './load.ts';
import { followMovedAnchor } from './moved.ts';

let toastTimer: number | undefined;

async function copyCitation(button: HTMLElement): Promise<void> {
  const { id, dataset } = button.closest('.upheld-requirement') as HTMLElement;
  const home = webFolder(document.documentElement.dataset.siteUrl) ?? siteRoot.href;
  const citation = `[${id.replaceAll('_', '\\_')}](${home}${permalinkOf({ id, permalinkFolder: dataset.folder }, dataset.hash)})`;
  try {
    await navigator.clipboard.writeText(citation);
  } catch {
    // Only a secure origin has a clipboard.
    return void prompt('Copy this citation:', citation);
  }
  toast(`Copied the citation of ${id}`);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => toast(''), 2500);
}

/** How the reader came to a requirement. It belongs to that one, not to whichever anchor they follow next. */
interface Arrival {
  id: string;
  hash: string | undefined;
  was: string | undefined;
  moved: boolean;
}

let arrival: Arrival | undefined;

function arrive(): void {
  const address = new URL(location.href);
  const { searchParams: query } = address;
  const anchor = document.getElementById(anchorOf(address));
  const id = anchor?.closest('.upheld-requirement')?.id;
  if (arrival && arrival.id !== id) query.delete('h');
  const was = anchor?.matches('.upheld-former') ? anchor.id : (query.get('was') ?? undefined);
  const hash = shortHash(query.get('h')?.toLowerCase() ?? '') || undefined;
  arrival = id ? { id, hash, was, moved: query.has('moved') } : undefined;
  // The address that stays is the one to pass on.
  for (const name of ['was', 'moved']) if (query.has(name)) query.delete(name);
  if (address.href !== location.href) history.replaceState(history.state, '', address);
  void followMovedAnchor(siteRoot);
}

const notice = (look: string, lead: string, rest: string) =>
  markup`<span class="upheld-notice" data-look="${look}" data-arrival role="status"><strong>${lead}</strong> ${rest}</span>`;

function tellOfArrival(): void {
  for (const old of document.querySelectorAll('[data-arrival]')) old.remove();
  const requirement = arrival && document.getElementById(arrival.id);
  if (!arrival || !requirement) return;
  const { id, hash, was, moved } = arrival;
  const { dataset } = requirement;
  const isCited = (hashes = '') => !!hash && ` ${hashes}`.includes(` ${hash}`);
  const hasChanged = !!hash && !isCited(dataset.hash) && !isCited(dataset.formerHash);
  // The citation is of the requirement that had this ID before, which the permalink knows.
  if (hasChanged && isCited(dataset.renamedHashes)) {
    return location.replace(inSite(permalinkOf({ id, permalinkFolder: dataset.folder }, hash)));
  }
  const isRenamed = !!was && !!dataset.was?.split(' ').includes(was);
  const notices = markup`
    ${isRenamed && notice('holds', 'This requirement was renamed.', `The link was to ${was}, which is now ${id}.`)}
    ${moved && notice('holds', 'This requirement has moved.', 'The link was to another page.')}
    ${hasChanged && notice('partial', 'This requirement has changed since this was cited.', 'The citation is of another wording.')}`;
  requirement.querySelector('.upheld-header')?.insertAdjacentHTML('afterend', notices.html);
}

export function enableCitations(): void {
  on('click', '.upheld-cite', copyCitation);
  arrive();
  nowAndOnUpdate(tellOfArrival);
  addEventListener('hashchange', () => {
    arrive();
    tellOfArrival();
  });
}
