import { escapeHtml } from '../../../model/escape.ts';
import type { ListedRequirement } from '../../../model/requirement.ts';
import { citedHashes, folderOf, permalinkOf, withPageFiles } from '../addresses.ts';
import { render } from '../render.ts';
import type { Site } from '../site.ts';
import type { FileSet } from './file-set.ts';

type Destination = Pick<ListedRequirement, 'id' | 'url' | 'hash'> & { formerHash?: string };

const FIRST = 'const a=document.links[0];';
// Where an ID has named several requirements, the cited hash tells which one is meant.
const BY_HASH =
  "const h=new URLSearchParams(location.search).get('h')?.toLowerCase().slice(0,12)," +
  "a=h&&[...document.links].find(a=>(' '+a.dataset.hashes).includes(' '+h))||document.links[0];";
// It hands on a citation's `?h=`, which a refresh would drop.
const FORWARD =
  "const t=new URL(a.href);t.search=location.search;a.dataset.was&&t.searchParams.set('was',a.dataset.was);" +
  "if(t.protocol=='file:')t.pathname=t.pathname.replace(/\\/$/,'/index.html');location.replace(t)";

/** With one destination it holds nothing that changes with a status or a rewording, so it is seldom written again. */
function forwardingPage(id: string, destinations: Destination[]): string {
  const isShared = destinations.length > 1;
  const targetOf = (destination?: Destination) => escapeHtml(`../../${destination?.url}`);
  const links = destinations.map((one) => {
    const data =
      (one.id === id ? '' : ` data-was="${escapeHtml(id)}"`) +
      (isShared ? ` data-hashes="${escapeHtml(citedHashes(one))}"` : '');
    return `<a href="${targetOf(one)}"${data}>${escapeHtml(one.id)}</a>`;
  });
  return (
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="robots" content="noindex"><title>${escapeHtml(id)}</title>` +
    `<link rel="icon" href="data:,"><noscript><meta http-equiv="refresh" content="0;url=${targetOf(destinations[0])}"></noscript>` +
    `${links.join(' ')}<script>${isShared ? BY_HASH : FIRST}${FORWARD}</script></html>`
  );
}

const fileOf = (linkable: Parameters<typeof folderOf>[0]) => `r/${folderOf(linkable)}/index.html`;

/** An ID in use outranks a former one, and both outrank a removed one. */
export function addPermalinks(set: FileSet, site: Site): void {
  const page = (id: string, destinations: Destination[]) =>
    site.offline ? withPageFiles(forwardingPage(id, destinations)) : forwardingPage(id, destinations);
  // A page shows its requirements also when the report lacks them, as an invalid one does.
  const unjudged = site.documents.flatMap(({ requirements }) =>
    requirements.filter(({ id }) => !site.requirements.has(id)),
  );
  for (const requirement of [...site.requirements.values(), ...unjudged]) {
    const { id } = requirement;
    set.add(fileOf(requirement), () => page(id, [requirement, ...(site.renamed.get(id) ?? [])]));
  }
  for (const [id, renamed] of site.renamed) set.add(fileOf({ id }), () => page(id, renamed));
  for (const requirement of unjudged) {
    for (const id of requirement.was) set.add(fileOf({ id }), () => page(id, [requirement]));
  }
  for (const removed of site.report.removed) {
    for (const id of [removed.id, ...removed.was]) {
      set.add(fileOf(id === removed.id ? removed : { id }), () =>
        render(site, 'removed', permalinkOf({ id }), { removed }),
      );
    }
  }
  if (site.report.gate.verdict !== 'invalid') return;
  let notice: Promise<string> | undefined;
  const earlier = [...(site.earlier ?? [])].filter((file) => /^r\/[^/]+\/index\.html$/.test(file));
  const locked = [...(site.lockedIds ?? [])].flatMap(([id, { was }]) => [id, ...was]);
  for (const file of [...earlier, ...locked.map((id) => fileOf({ id }))]) {
    set.add(file, () => (notice ??= render(site, 'unjudged', 'r/-/', {})));
  }
}
