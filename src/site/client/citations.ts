import { CITED_HASH_LENGTH, permalink } from '../../model/permalink.ts';
import { webFolder } from '../addresses.ts';
import { anchorOf, nowAndOnUpdate, on, toast } from './dom.ts';
import { siteRoot } from './load.ts';
import { followMovedAnchor } from './moved.ts';

const CHANGED = `<span class="upheld-notice" data-look="partial" role="status">
  <strong>This requirement has changed since this was cited.</strong> The citation is of another wording.
</span>`;

let toastTimer: number | undefined;

async function copyCitation(button: HTMLElement): Promise<void> {
  const { id, dataset } = button.closest('.upheld-requirement') as HTMLElement;
  const home = webFolder(document.documentElement.dataset.siteUrl) ?? siteRoot.href;
  const citation = `[${id.replaceAll('_', '\\_')}](${home}${permalink(id, dataset.hash)})`;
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

/** `?h=` belongs to the requirement that the reader arrived at, not to whichever anchor they follow next. */
function citedRequirement(): { id: string; hash: string } | undefined {
  const address = new URL(location.href);
  const hash = address.searchParams.get('h')?.toLowerCase().slice(0, CITED_HASH_LENGTH);
  if (!hash) return undefined;
  const id = document.getElementById(anchorOf(address))?.closest('.upheld-requirement')?.id;
  return id ? { id, hash } : undefined;
}

function markIfChanged({ id, hash }: { id: string; hash: string }): void {
  const requirement = document.getElementById(id);
  if (requirement?.dataset.hash?.startsWith(hash) !== false) return;
  requirement.querySelector('.upheld-header')?.insertAdjacentHTML('afterend', CHANGED);
}

export function enableCitations(): void {
  on('click', '.upheld-cite', copyCitation);
  const cited = citedRequirement();
  if (cited) nowAndOnUpdate(() => markIfChanged(cited));
  void followMovedAnchor(siteRoot);
  addEventListener('hashchange', () => {
    const address = new URL(location.href);
    if (cited && anchorOf(address) !== cited.id) {
      address.searchParams.delete('h');
      history.replaceState(null, '', address);
    }
    void followMovedAnchor(siteRoot);
  });
}
