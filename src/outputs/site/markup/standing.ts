import { CONFIG_FILE } from '../../../model/config.ts';
import { alikeTargets, exclusionOn } from '../../../model/targets.ts';
import { describeReported } from '../../wording/targets.ts';
import { isWebAddress } from '../addresses.ts';
import type { ExcludedRequirement, Exclusion, JudgedRequirement, JudgedWaiver, Reason } from '../../../model/report.ts';
import { describeExclusion, describeWaiver } from '../../wording/wording.ts';
import type { ShownRequirement } from '../appearance.ts';
import { asSentence, capitalised } from '../excerpt.ts';
import type { SitePage } from '../page.ts';
import { groupBy } from '../../../model/group-by.ts';
import { requirementLink } from './links.ts';
import { markup, type Markup, type Value, withCode } from './markup.ts';
import { badge, label, statusBadges, targetTitle } from './status.ts';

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

/** What another project's report adds to a status. */
export const reportedNotes = ({ checks }: JudgedRequirement) =>
  checks.flatMap(describeReported).map((note) => markup`<p class="upheld-quiet" data-reported>${withCode(note)}</p>`);

const SHOWN_GROUPS = 6;
const MOST_NAMED = 10;

/** Why it stands as it does, and who acts. With targets it says so for each, and once for those that stand alike. */
export function standingNotes(page: SitePage, requirement: JudgedRequirement): Value {
  const stepFor = (one: JudgedRequirement) => one.status !== 'pass' && nextStep(one);
  if (!requirement.targets) return [reasonList(page, requirement.reasons, requirement), stepFor(requirement)];
  const links = new Map(requirement.checks.map(({ target, reported }) => [target, reported?.url]));
  const groups = alikeTargets(requirement);
  const steps = groups.filter(({ seen }) => seen.status !== 'pass').map(({ seen }) => nextStep(seen));
  const isOneStep = steps.every((step) => (step && step.html) === (steps[0] && steps[0].html));
  const items = groups.map(({ targets, seen }) => {
    const notes: Value = [reasonList(page, seen.reasons, seen), reportedNotes(seen), !isOneStep && stepFor(seen)];
    return targetsItem(page, targets, statusBadges(seen), notes, links);
  });
  return [targetList([...items, ...exclusionItems(page, requirement)]), isOneStep && steps[0]];
}

type Links = Map<string | undefined, string | undefined>;

/** The name of a target that is another project leads to the requirement on that project's site. */
function targetsItem(page: SitePage, names: string[], state: Value, notes: Value, links?: Links) {
  const titles = names.map((name, index) => {
    const url = links?.get(name);
    const title = targetTitle(page, name);
    return [index > 0 && ', ', isWebAddress(url) ? markup`<a href="${url}">${title}</a>` : title];
  });
  const heading =
    names.length > MOST_NAMED
      ? markup`<details><summary><b>${names.length} targets</b> ${state}</summary>${titles}</details>`
      : markup`<p><b>${titles}</b> ${state}</p>`;
  return markup`<li data-targets="${names.join(' ')}">${heading}${notes}</li>`;
}

function targetList(items: Markup[]) {
  const rest = items.slice(SHOWN_GROUPS);
  return markup`<ul class="upheld-targets">${items.slice(0, SHOWN_GROUPS)}</ul>
    ${rest.length > 0 && markup`<details><summary>The other targets</summary><ul class="upheld-targets">${rest}</ul></details>`}`;
}

function exclusionItems(page: SitePage, requirement: ShownRequirement): Markup[] {
  const namesByReason = groupBy(Object.keys(requirement.targets ?? {}), (name) =>
    JSON.stringify(exclusionOn(requirement, name)),
  );
  return [...namesByReason.values()].flatMap((names) => {
    const exclusion = exclusionOn(requirement, names[0] ?? '');
    return exclusion ? targetsItem(page, names, badge('excluded'), exclusionNote(exclusion)) : [];
  });
}

/** For a requirement that applies to no target. */
export const exclusionNotes = (page: SitePage, requirement: ExcludedRequirement) =>
  requirement.targets ? targetList(exclusionItems(page, requirement)) : exclusionNote(requirement);
