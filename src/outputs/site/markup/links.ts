import type { CheckResult } from '../../../model/check.ts';
import { formatPlace, type Place } from '../../../model/diagnostic.ts';
import { isInstalled } from '../../../model/standard.ts';
import { isOnDisk } from '../../wording/failures.ts';
import { captionOf } from '../../wording/wording.ts';
import { permalinkOf, sourceUrl } from '../addresses.ts';
import { lookOf, type RequirementLook, type ShownRequirement } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { markup, type Value } from './markup.ts';
import { mark, statusBadges } from './status.ts';
import { requirementTitle } from './titles.ts';

export function requirementLink({ site, root }: SitePage, id: string, look?: RequirementLook) {
  const requirement = site.requirements.get(id);
  if (requirement) {
    return markup`<a class="upheld-id" href="${root}${requirement.url}" data-requirement="${id}">
      ${mark(look ?? lookOf(requirement))}${id}
    </a>`;
  }
  return site.removed.has(id)
    ? markup`<a class="upheld-id" href="${root}${permalinkOf(site.removed.get(id) ?? { id })}">${id}</a>`
    : markup`<span class="upheld-id">${id}</span>`;
}

const MOST_LINKS = 12;

export const requirementLinks = (page: SitePage, ids: string[], look?: RequirementLook) =>
  markup`${ids.slice(0, MOST_LINKS).map((id) => markup`${requirementLink(page, id, look)} `)}
    ${ids.length > MOST_LINKS && `and ${ids.length - MOST_LINKS} more`}`;

/** Its link, then its title. */
export function requirementName(page: SitePage, id: string) {
  const requirement = page.site.requirements.get(id);
  return markup`${requirementLink(page, id)} ${requirement && markup`<span class="upheld-title">${requirementTitle(page.site, requirement) ?? captionOf(requirement)}</span>`}`;
}

/** The first line of a list's item: its title and ID as one link, then its status. */
export const requirementLine = ({ site, root }: SitePage, requirement: ShownRequirement, labels?: Value) =>
  markup`<p class="upheld-header">
    <a class="upheld-name" href="${root}${requirement.url}" data-requirement="${requirement.id}">
      <strong class="upheld-title">${requirementTitle(site, requirement) ?? captionOf(requirement)}</strong> <span class="upheld-id">${requirement.id}</span>
    </a> ${labels}${statusBadges(requirement)}
  </p>`;

export const placeAt = (place: Place, href?: string | false) =>
  href
    ? markup`<a class="upheld-place" href="${href}">${formatPlace(place)}</a>`
    : markup`<span class="upheld-place">${formatPlace(place)}</span>`;

export const commitLink = ({ site }: SitePage, commit: string, host = site.repository) =>
  placeAt({ file: commit.slice(0, 7) }, host?.commit(commit));

/** Links to a check's page. Any other file may be one that the run made, such as a test report, so it stays text. */
export function checkPlace({ site, root }: SitePage, place: Place) {
  const { file = '', line } = place;
  return placeAt(
    place,
    Object.hasOwn(site.checkSources, file) && `${root}${sourceUrl(file)}${line ? `#L${line}` : ''}`,
  );
}

/** Links to the repository's host, where there is one and its commit holds the file as it was judged. */
export function repositoryPlace(page: SitePage, place: Place) {
  const { repository, uncommitted } = page.site;
  if (!repository || isInstalled(place.file ?? '')) return checkPlace(page, place);
  if (!uncommitted?.has(place.file ?? '')) return placeAt(place, repository.file(place));
  return markup`<span>${checkPlace(page, place)} (not as committed)</span>`;
}

/** A member of an archive has no address, nor has what the check made itself. */
export const evidencePlace = (page: SitePage, place: Place, check: CheckResult) =>
  place.file?.includes('!/') || !isOnDisk(place, check) ? placeAt(place) : repositoryPlace(page, place);

/** Where a requirement is written. That of an imported standard is upstream, unless its page was written from a catalogue. */
export function sourcePlace(page: SitePage, { file, line, standard = '' }: ShownRequirement) {
  const upstream = page.site.upstreams.get(standard);
  const origin = page.site.report.standards?.[standard];
  const folder = `${origin?.folder}/`;
  if (!upstream || origin?.catalogue || !file.startsWith(folder)) return repositoryPlace(page, { file, line });
  const place = { file: file.slice(folder.length), line };
  return placeAt(place, upstream.file(place));
}
