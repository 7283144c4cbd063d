import type { Document } from '../../../model/document.ts';
import type { Finding, JudgedRequirement } from '../../../model/report.ts';
import { count } from '../../wording/layout.ts';
import { isJudged, type ShownRequirement } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { groupBy } from '../../../model/group-by.ts';
import { acceptedNotes, changeNote } from './change.ts';
import { checkCard } from './check.ts';
import { facts } from './facts.ts';
import { requirementLink } from './links.ts';
import { markup, withCode, type Value } from './markup.ts';
import { signOffCard } from './sign-off.ts';
import { exclusionNote, nextStep, standingNotes, waiverNote } from './standing.ts';
import { label, statusBadges, targetTitle } from './status.ts';
import { titleAt } from './titles.ts';

export function requirementHeader({ site }: SitePage, document: Document, requirement: ShownRequirement) {
  const { outline } = document;
  const { id, title, was } = requirement;
  const isFree = (anchor: string) =>
    !site.requirements.has(anchor) && !outline.some((entry) => 'anchor' in entry && entry.anchor === anchor);
  return markup`<span class="upheld-header">
    ${was.filter(isFree).map((former) => markup`<span class="upheld-former" id="${former}"></span>`)}
    <span class="upheld-name">
      ${title && markup`<strong class="upheld-title">${titleAt(document, id, title, true)}</strong> `}<a class="upheld-id" href="#${id}">${id}</a>
    </span> ${statusBadges(requirement)}
    <button class="upheld-cite upheld-scripted" aria-label="Copy citation of ${id}" title="Copy citation"></button>
  </span>`;
}

function checksByTarget(page: SitePage, { checks, targets }: JudgedRequirement): Value {
  const automated = checks.filter(({ signOff }) => !signOff);
  if (!targets) return automated.map((check) => checkCard(page, check));
  return [...groupBy(automated, ({ target }) => target)].map(
    ([target, group]) => markup`<div data-target="${target}">
      <p><b>${target === undefined ? 'For every target' : targetTitle(page, target)}</b></p>
      ${group.map((check) => checkCard(page, check))}
    </div>`,
  );
}

function summaryOf({ checks, clauses }: JudgedRequirement) {
  const passed = checks.filter(({ outcome }) => outcome === 'pass').length;
  const proven = clauses.filter(({ state }) => state === 'proven').length;
  return markup`<b>${checks.length > 0 ? 'Evidence' : 'Details'}</b>${' '}
    ${checks.length > 0 && `${passed} of ${count(checks.length, 'check')} passed${clauses.length > 0 ? ', ' : ''}`}
    ${clauses.length > 0 && `${proven} of ${count(clauses.length, 'clause')} proven`}`;
}

function partsOf(page: SitePage, requirement: ShownRequirement): Record<'shown' | 'summary' | 'folded', Value> {
  if (!isJudged(requirement)) return { shown: exclusionNote(requirement), summary: markup`<b>Details</b>`, folded: '' };
  const [latest, ...earlier] = acceptedNotes(page, requirement);
  return {
    shown: [
      standingNotes(page, requirement),
      requirement.status !== 'pass' && nextStep(requirement),
      requirement.checks.map((check) => signOffCard(page, check)),
      requirement.waivers.map(waiverNote),
      latest,
    ],
    summary: summaryOf(requirement),
    folded: [checksByTarget(page, requirement), earlier],
  };
}

/** These are about what is no longer there, of which no reason speaks. */
const UNSEEN: Finding['rule'][] = [
  'check-removed',
  'check-softened',
  'examines-less',
  'rules-eased',
  'unlinked',
  'excluded',
];

/** The findings of which there is no other sign. A pass or an exclusion gives no sign of any. */
const unsuspectedFindings = ({ site }: SitePage, requirement: ShownRequirement) =>
  site.findings
    .get(requirement.id)
    ?.filter(({ lifted }) => !lifted)
    .filter(({ rule }) => UNSEEN.includes(rule) || !isJudged(requirement) || requirement.status === 'pass')
    .map(
      ({ rule, message }) =>
        markup`<p data-finding="${rule}">${label('failing', 'fails the gate')} ${withCode(message)}</p>`,
    );

/** `apart`: the footer does not follow its requirement directly, so it has to name it. */
export function requirementFooter(page: SitePage, requirement: ShownRequirement, apart: boolean) {
  const { id } = requirement;
  const { shown, summary, folded } = partsOf(page, requirement);
  return markup`<div class="upheld-footer" data-for="${id}">
    ${apart && markup`<p>${requirementLink(page, id)}</p>`}
    ${shown}
    ${unsuspectedFindings(page, requirement)}
    <details class="upheld-evidence">
      <summary>${summary}</summary>
      ${folded}
      ${page.site.changes.get(id)?.map((change) => changeNote(page, change))}
      ${facts(page, requirement)}
    </details>
  </div>`;
}
