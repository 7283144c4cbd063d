import { describeTally, isWaived, lookOf, passesOf, STATUS_LOOKS, totalOf, wordOf } from '../appearance.ts';
import type { Look, RequirementLook, ShownRequirement, Tally } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { markup } from './markup.ts';

export const badge = (look: Look, word = wordOf(look)) =>
  markup`<span class="upheld-badge" data-look="${look}">${word}</span>`;

export const label = (look: Look, word: string) =>
  markup`<span class="upheld-label" data-look="${look}">${word}</span>`;

export const mark = (look: Look, word = wordOf(look)) =>
  markup`<span class="upheld-mark" data-look="${look}" role="img" aria-label="${word}"></span>`;

const LEVEL_WORDS = { should: 'SHOULD: recommended', may: 'MAY: optional' };

/** The level matters only while the requirement is not met. */
export function badges(look: RequirementLook, level: ShownRequirement['level'], waived: boolean | undefined) {
  const isUnmet = look === 'partial' || look === 'gap' || look === 'failing';
  return markup`${badge(look)}
    ${level && isUnmet && markup`<span class="upheld-level">${LEVEL_WORDS[level]}</span>`}
    ${waived && badge('waived')}`;
}

export const statusBadges = (requirement: ShownRequirement) =>
  badges(lookOf(requirement), requirement.level, isWaived(requirement));

export const targetTitle = ({ site }: SitePage, name: string): string => site.report.targets?.[name]?.title ?? name;

export const targetLabel = (page: SitePage, name: string | undefined) =>
  name !== undefined && markup`<span class="upheld-target">${targetTitle(page, name)}</span>`;

const MOST_LABELS = 4;

export const targetLabels = (page: SitePage, names: string[] = []) =>
  markup`${names.slice(0, MOST_LABELS).map((name) => markup`${targetLabel(page, name)} `)}
    ${names.length > MOST_LABELS && markup`<span class="upheld-target">and ${names.length - MOST_LABELS} more</span> `}`;

export function stackedBar(counts: Tally) {
  // One failure among thousands still has to be seen.
  const least = totalOf(counts) / 80;
  let end = 0;
  const parts = STATUS_LOOKS.filter((look) => counts[look] > 0).map((look) => {
    const width = Math.ceil(Math.max(counts[look], least));
    end += width;
    return markup`<rect data-look="${look}" x="${end - width}" width="${width}" height="1"/>`;
  });
  return markup`<svg class="upheld-bar${passesOf(counts) === totalOf(counts) && ' upheld-all'}"
    viewBox="0 0 ${end || 1} 1" preserveAspectRatio="none" role="img"
    aria-label="${describeTally(counts)}">${parts}</svg>`;
}

/** A row of a list of bars. */
export const barRow = (href: string, name: string, counts: Tally) => markup`<li>
  <a href="${href}">${name}</a>${stackedBar(counts)}
  <span class="upheld-quiet">
    ${totalOf(counts) > 0 ? `${passesOf(counts)} of ${totalOf(counts)} pass` : 'none applies'}
    ${counts.excluded > 0 && `, ${counts.excluded} excluded`}
  </span>
</li>`;
