import { escapeHtml } from '../../../model/escape.ts';
import { permalinkFolder } from '../../../model/permalink.ts';
import type { ListedRequirement } from '../../../model/requirement.ts';
import { type Linkable, permalinkOf, withPageFiles } from '../addresses.ts';
import { lastWordsOf } from '../citation-index.ts';
import { render } from '../render.ts';
import type { Site } from '../site.ts';
import type { FileSet } from './file-set.ts';

type Destination = Pick<ListedRequirement, 'id' | 'url'>;

// It hands on a citation's `?h=`, which a refresh would drop.
const FORWARD =
  "const a=document.links[0],t=new URL(a.href);t.search=location.search;a.dataset.was&&t.searchParams.set('was',a.dataset.was);" +
  "if(t.protocol=='file:')t.pathname=t.pathname.replace(/\\/$/,'/index.html');location.replace(t)";

/** It holds nothing that changes with a status or a rewording, so it is seldom written again. */
function forwardingPage(id: string, destination: Destination): string {
  const target = escapeHtml(`../../${destination.url}`);
  const was = destination.id === id ? '' : ` data-was="${escapeHtml(id)}"`;
  return (
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="robots" content="noindex"><title>${escapeHtml(id)}</title>` +
    `<link rel="icon" href="data:,"><noscript><meta http-equiv="refresh" content="0;url=${target}"></noscript>` +
    `<a href="${target}"${was}>${escapeHtml(destination.id)}</a><script>${FORWARD}</script></html>`
  );
}

const fileOf = ({ id, permalinkFolder: folder = permalinkFolder(id) }: Linkable) => `r/${folder}/index.html`;

/** An ID in use outranks a former one, and both outrank a removed one. */
export function addPermalinks(set: FileSet, site: Site): void {
  function forward(linkable: Linkable, destination: Destination): void {
    const page = () => forwardingPage(linkable.id, destination);
    set.add(fileOf(linkable), site.offline ? () => withPageFiles(page()) : page);
  }
  // A page shows its requirements also when the report lacks them, as an invalid one does.
  const unjudged = site.documents.flatMap(({ requirements }) =>
    requirements.filter(({ id }) => !site.requirements.has(id)),
  );
  for (const requirement of [...site.requirements.values(), ...unjudged]) forward(requirement, requirement);
  for (const [id, [renamed]] of site.renamed) if (renamed) forward({ id }, renamed);
  for (const requirement of unjudged) for (const id of requirement.was) forward({ id }, requirement);
  for (const removed of site.report.removed) {
    for (const id of [removed.id, ...removed.was]) {
      set.add(fileOf(id === removed.id ? removed : { id }), async () =>
        render(site, 'removed', permalinkOf({ id }), { removed, words: await lastWordsOf(site, removed.id) }),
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
