import type { Document } from '../../../model/document.ts';
import { describeSelection } from '../../wording/wording.ts';
import { licenceUrl } from '../addresses.ts';
import type { SitePage } from '../page.ts';
import { commitLink, placeAt } from './links.ts';
import { markup } from './markup.ts';

/** Where the text of an imported page is from. */
export function originNote(page: SitePage, { file, requirements }: Document) {
  const { site, root } = page;
  const origins = Object.entries(site.report.standards ?? {});
  const [name, origin] =
    origins.find(([name]) => name === requirements[0]?.standard) ??
    origins.find(([, { folder }]) => file.startsWith(`${folder}/`)) ??
    [];
  if (name === undefined || !origin) return markup``;
  const { folder, source, ref, commit, licence, version, selected } = origin;
  const upstream = site.upstreams.get(name);
  const at = commit && (upstream ? commitLink(page, commit, upstream) : placeAt({ file: commit.slice(0, 7) }));
  return markup`<ul class="upheld-run" aria-label="Origin">
    <li>Standard <b>${name}</b>, from ${upstream ? markup`<a href="${upstream.home}">${upstream.home.slice(0, -1)}</a>` : (source ?? origin.package ?? folder)}${version && ` ${version}`}</li>
    ${selected && markup`<li>${describeSelection(selected)}</li>`}
    ${at && markup`<li>Commit ${at}${ref && ref !== commit && ` (${ref})`}</li>`}
    ${licence ? markup`<li><a href="${root}${licenceUrl(name)}">Licence</a></li>` : source && markup`<li>No licence came with it</li>`}
  </ul>`;
}
