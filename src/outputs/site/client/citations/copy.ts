import { permalinkOf, webFolder } from '../../addresses.ts';
import { on, toast } from '../dom.ts';
import { inSite } from '../load.ts';

let toastTimer: number | undefined;

async function copyCitation(button: HTMLElement): Promise<void> {
  // The footer of a phrase lies outside it.
  const owner = button.closest('.upheld-footer, .upheld-requirement') as HTMLElement;
  const { id, dataset } = document.getElementById(owner.dataset.for ?? owner.id) as HTMLElement;
  const clause = Number(button.dataset.number) || undefined;
  const path = permalinkOf({ id, permalinkFolder: dataset.folder }, dataset.hash, clause);
  const home = webFolder(document.documentElement.dataset.siteUrl);
  const link = (home ? home + path : inSite(path)).replaceAll('(', '%28').replaceAll(')', '%29');
  const name = clause ? `${id}#${clause}` : id;
  const citation = `[${name.replaceAll('_', '\\_')}](${link})`;
  try {
    await navigator.clipboard.writeText(citation);
  } catch {
    // Only a secure origin has a clipboard.
    return void prompt('Copy this citation:', citation);
  }
  toast(`Copied the citation of ${name}`);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => toast(''), 2500);
}

export const enableCopying = (): void => on('click', '.upheld-cite', copyCitation);
