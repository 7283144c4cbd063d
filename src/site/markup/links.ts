import { formatPlace, type Place } from '../../model/diagnostic.ts';
import { permalink } from '../../model/permalink.ts';
import { sourceUrl } from '../addresses.ts';
import { lookOf } from '../appearance.ts';
import type { Page } from '../page.ts';
import { markup } from './markup.ts';
import { mark } from './status.ts';

export function requirementLink({ site, root }: Page, id: string) {
  const requirement = site.requirements.get(id);
  if (requirement) {
    return markup`<a class="upheld-id" href="${root}${requirement.url}" data-requirement="${id}">
      ${mark(lookOf(requirement))}${id}
    </a>`;
  }
  return site.removed.has(id)
    ? markup`<a class="upheld-id" href="${root}${permalink(id)}">${id}</a>`
    : markup`<span class="upheld-id">${id}</span>`;
}

export const commitLink = ({ site }: Page, commit: string) =>
  placeAt({ file: commit.slice(0, 7) }, site.repository?.commit(commit));

const placeAt = (place: Place, href?: string | false) =>
  href
    ? markup`<a class="upheld-place" href="${href}">${formatPlace(place)}</a>`
    : markup`<span class="upheld-place">${formatPlace(place)}</span>`;

/** Links to a check's page. Any other file may be one that the run made, such as a test report, so it stays text. */
export function checkPlace({ site, root }: Page, place: Place) {
  const { file = '', line } = place;
  return placeAt(
    place,
    Object.hasOwn(site.checkSources, file) && `${root}${sourceUrl(file)}${line ? `#L${line}` : ''}`,
  );
}

/** Links to the repository's host, where there is one. */
export const repositoryPlace = (page: Page, place: Place) =>
  page.site.repository ? placeAt(place, page.site.repository.file(place)) : checkPlace(page, place);
