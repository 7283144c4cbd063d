import { permalinkOf } from '../../addresses.ts';
import { anchorOf } from '../dom.ts';
import { inSite, loadRequirements } from '../load.ts';

/** Takes an anchor that is not on this page for a requirement's ID, and goes to where that is now. */
export async function followMovedAnchor(root: URL): Promise<void> {
  const anchor = anchorOf(location);
  if (!anchor || document.getElementById(anchor)) return;
  const index = await loadRequirements(root).catch(() => undefined);
  const row = index?.rows.find(({ id }) => id === anchor);
  const isRemoved = index?.removed?.includes(anchor);
  const renamed = index?.rows.some(({ was }) => was?.includes(anchor));
  if (!row && !renamed && !isRemoved) return;
  const target = new URL(inSite(row?.url ?? permalinkOf({ id: anchor }), root));
  if (target.pathname === location.pathname) return;
  target.search = location.search;
  if (row || renamed) target.searchParams.set('moved', '1');
  location.replace(target);
}
