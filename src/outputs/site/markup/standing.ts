import { CONFIG_FILE } from '../../../model/config.ts';
import type { Exclusion, JudgedRequirement, JudgedWaiver, Reason } from '../../../model/report.ts';
import { describeExclusion, describeWaiver } from '../../wording/wording.ts';
import { lookOf, wordOf, type ShownRequirement } from '../appearance.ts';
import { asSentence, capitalised } from '../excerpt.ts';
import type { SitePage } from '../page.ts';
import { groupBy } from '../../../model/group-by.ts';
import { requirementLink } from './links.ts';
import { markup } from './markup.ts';
import { badge, label, targetTitle } from './status.ts';

const SHOWN_REASONS = 3;

type Annotated = Pick<ShownRequirement, 'annotated'>;

export const annotatedNote = ({ annotated }: Annotated, ...names: NonNullable<Annotated['annotated']>) =>
  annotated?.some((name) => names.includes(name)) &&
  markup` <small class="upheld-annotated" title="Set by annotate, and not in the text">(set in ${CONFIG_FILE})</small>`;

/** A reason that names a child leads to it. */
function withChildLink(page: SitePage, message: string) {
  const words = message.split(/( |[.,:;](?= |$))/);
  const at = words.findLastIndex((word) => page.site.requirements.get(word)?.refines.length);
  return words.map((word, index) => (index === at ? requirementLink(page, word) : word));
}

export function reasonList(page: SitePage, reasons: Reason[], requirement: Annotated = {}) {
  if (reasons.length === 0) return false;
  const items = reasons.map(({ kind, message }) => {
    if (kind === 'known-gap') {
      return markup`<li data-reason="${kind}"><b>Known gap:</b> ${message}${annotatedNote(requirement, 'gap')}</li>`;
    }
    const text = asSentence(message);
    return markup`<li data-reason="${kind}">${kind === 'child' ? withChildLink(page, text) : text}</li>`;
  });
  const folded = items.length > SHOWN_REASONS + 1 && items.splice(SHOWN_REASONS);
  return markup`<ul class="upheld-reasons">
    ${items}${folded && markup`<li><details><summary>${folded.length} more</summary><ul>${folded}</ul></details></li>`}
  </ul>`;
}

export function nextStep(requirement: Annotated & { owner?: string | undefined; action?: string | undefined }) {
  const { owner, action } = requirement;
  if (!owner && !action) return false;
  const step = action ? markup`<b>Next${owner && ` for ${owner}`}:</b> ${action}` : markup`<b>Owner:</b> ${owner}`;
  return markup`<p class="upheld-next">${step}${annotatedNote(requirement, 'owner', 'action')}</p>`;
}

export const unsignedLabel = ({ signed }: { signed?: true }) => !signed && markup` ${label('gap', 'unsigned')}`;

export const exclusionNote = (exclusion: Exclusion) =>
  markup`<p class="upheld-exclusion">${capitalised(describeExclusion(exclusion))}</p>`;

export const waiverNote = (waiver: JudgedWaiver) => markup`<p class="upheld-waiver" data-waiver="${waiver.state}">
  ${capitalised(describeWaiver(waiver))}${waiver.state === 'active' && unsignedLabel(waiver)}
</p>`;

/** Why it stands as it does. With targets it says so for each, and once for those that stand alike. */
export function standingNotes(page: SitePage, requirement: JudgedRequirement) {
  if (!requirement.targets) return reasonList(page, requirement.reasons, requirement);
  const alike = groupBy(Object.entries(requirement.targets), ([, standing]) => JSON.stringify(standing));
  const items = [...alike.values()].map((group) => {
    const standing = group[0]?.[1] ?? requirement;
    const look = lookOf(standing);
    return markup`<li data-targets="${group.map(([name]) => name).join(' ')}">
      <p><b>${group.map(([name]) => targetTitle(page, name)).join(', ')}</b> ${badge(look, wordOf(look))}</p>
      ${'excluded' in standing ? exclusionNote(standing.excluded) : reasonList(page, standing.reasons, requirement)}
    </li>`;
  });
  return markup`<ul class="upheld-targets">${items}</ul>`;
}
