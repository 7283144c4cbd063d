import type { CheckResult, Outcome } from '../../../model/check.ts';
import { viewerOf } from '../../../model/targets.ts';
import type { Document } from '../../../model/document.ts';
import type { Finding, JudgedRequirement } from '../../../model/report.ts';
import { count } from '../../wording/layout.ts';
import { isJudged, type ShownRequirement } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { groupBy, groupPairs } from '../../../model/group-by.ts';
import { acceptedNotes, changeNote } from './change.ts';
import { checkCard } from './check.ts';
import { facts } from './facts.ts';
import { requirementLink } from './links.ts';
import { markup, withCode, type Value } from './markup.ts';
import { reportedCard } from './reported-check.ts';
import { signOffCard } from './sign-off.ts';
import { exclusionNotes, standingNotes, waiverNote } from './standing.ts';
import { label, statusBadges, targetTitle } from './status.ts';
import { titleAt } from './titles.ts';

const MOST_CARDS = 10;
const MOST_SUMMARIES = 4;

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

/** Of what other projects reported, a plain pass or an absence says no more than the list of targets does. */
const hasCard = ({ signOff, source, outcome, subjects }: CheckResult, isCrowded: boolean) =>
  !signOff && (source !== 'report' || outcome === 'fail' || (!!subjects && !(isCrowded && outcome === 'pass')));

function checkCards(page: SitePage, { checks, targets }: JudgedRequirement): Value {
  const shown = checks.filter((check) => hasCard(check, checks.length > MOST_CARDS));
  const cardOf = (check: CheckResult) => (check.source === 'report' ? reportedCard(check) : checkCard(page, check));
  if (!targets) return shown.map(cardOf);
  const shared = checks.some(({ source }) => source === 'report') ? 'Checked in this project' : 'For every target';
  return [...groupBy(shown, ({ target }) => target)].map(
    ([target, group]) => markup`<div data-target="${target}">
      <p><b>${target === undefined ? shared : targetTitle(page, target)}</b></p>
      ${group.map(cardOf)}
    </div>`,
  );
}

function describeEvidence({ checks, clauses }: JudgedRequirement): string {
  const having = (some: CheckResult[], wanted: Outcome) => some.filter(({ outcome }) => outcome === wanted).length;
  const signOffs = checks.filter(({ signOff }) => signOff);
  const others = checks.filter(({ signOff }) => !signOff);
  const proven = clauses.filter(({ state }) => state === 'proven').length;
  return [
    others.length > 0 && `${having(others, 'pass')} of ${count(others.length, 'check')} passed`,
    having(others, 'partial') > 0 && `${having(others, 'partial')} passed in part`,
    signOffs.length > 0 && `${having(signOffs, 'pass')} of ${count(signOffs.length, 'sign-off')} given`,
    // With one clause, the status has said it all.
    clauses.length > 1 && `${proven} of ${count(clauses.length, 'clause')} proven`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Counts are never added across targets. */
function describeEvidenceByTarget(page: SitePage, requirement: JudgedRequirement): string {
  const applying = Object.entries(requirement.targets ?? {}).filter(([, standing]) => 'status' in standing);
  if (applying.length === 0) return describeEvidence(requirement);
  if (applying.length > MOST_SUMMARIES || requirement.checks.some(({ source }) => source === 'report')) {
    const passes = applying.filter(([, standing]) => 'status' in standing && standing.status === 'pass');
    return `${passes.length} of ${count(applying.length, 'target')} ${passes.length === 1 ? 'passes' : 'pass'}`;
  }
  const seenOn = viewerOf(requirement);
  const titles = groupPairs(
    applying.map(([name]) => [describeEvidence(seenOn(name) ?? requirement), targetTitle(page, name)]),
  );
  return [...titles].flatMap(([text, alike]) => (text ? `${alike.join(' and ')}: ${text}` : [])).join('. ');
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
  const judged = isJudged(requirement) ? requirement : undefined;
  const [latest, ...earlier] = judged ? acceptedNotes(page, judged) : [];
  return markup`<div class="upheld-footer" data-for="${id}">
    ${apart && markup`<p>${requirementLink(page, id)}</p>`}
    ${isJudged(requirement) ? standingNotes(page, requirement) : exclusionNotes(page, requirement)}
    ${judged?.checks.map((check) => signOffCard(page, check))}
    ${judged?.waivers.map(waiverNote)}
    ${latest}
    ${unsuspectedFindings(page, requirement)}
    <details class="upheld-evidence">
      <summary><b>${judged?.checks.length ? 'Evidence' : 'Details'}</b>${judged && ` ${describeEvidenceByTarget(page, judged)}`}</summary>
      ${judged && checkCards(page, judged)}
      ${earlier}
      ${page.site.changes.get(id)?.map((change) => changeNote(page, change))}
      ${facts(page, requirement)}
    </details>
  </div>`;
}
