import { bySeverity, type Blocker, type JudgedDecision, type JudgedRequirement } from '../../../model/report.ts';
import { count, number } from '../../wording/layout.ts';
import { matrixQuery } from '../addresses.ts';
import { DECISION_LOOKS, isJudged } from '../appearance.ts';
import { requirementLine, requirementName } from '../markup/links.ts';
import { markup, withCode, type Markup } from '../markup/markup.ts';
import { shortlist } from '../markup/shortlist.ts';
import { whoMustSign } from '../markup/sign-off.ts';
import { nextStep, reasonList } from '../markup/standing.ts';
import { badge, targetLabel } from '../markup/status.ts';
import type { SitePage } from '../page.ts';

const MOST_CAUSES = 8;
const anchorOf = ({ id }: JudgedDecision) => `upheld-decision-${id}`;

/** Why it falls short, and who acts next. While a check falls short, that its clauses are unproven goes without saying. */
export function shortfallOf(page: SitePage, requirement: JudgedRequirement, reasons = requirement.reasons) {
  const isWaiting = reasons.some(({ kind }) => kind === 'missing' || kind === 'blocked');
  const told = reasons.filter(({ kind }) => kind !== 'uncovered' || !isWaiting);
  return markup`${reasonList(page, told, requirement)}${nextStep(requirement)}${requirement.checks.map(whoMustSign)}`;
}

/** The IDs that the decisions' cards explain. */
export const blockingIds = (decisions: JudgedDecision[]): Set<string> =>
  new Set(
    decisions.flatMap(({ blockers }) =>
      blockers.flatMap(({ id, causes = [] }) => [id, ...causes.map((cause) => cause.id)]),
    ),
  );

/** A decision about some targets does not care how a requirement stands on the others. */
function asSeenFrom({ targets }: JudgedDecision, requirement: JudgedRequirement): JudgedRequirement {
  const standings = (targets ?? []).flatMap((name) => {
    const standing = requirement.targets?.[name];
    return standing && 'status' in standing
      ? { ...requirement, failing: undefined, signed: undefined, ...standing }
      : [];
  });
  return standings.sort(bySeverity)[0] ?? requirement;
}

/** `told` holds the decision under which each requirement was explained, so that none is explained twice. */
function blockerItem(
  page: SitePage,
  decision: JudgedDecision,
  told: Map<string, JudgedDecision>,
  blocker: Blocker,
): Markup {
  const { id, reason, waived, targets, causes = [] } = blocker;
  const found = page.site.requirements.get(id);
  // A finding on something that the decision rests on blocks it too, whatever its status.
  const doubt = markup`<p class="upheld-quiet"><b>In doubt:</b> ${withCode(reason)}</p>`;
  if (!found || !isJudged(found)) {
    return markup`<p class="upheld-line">${requirementName(page, id)} ${waived && badge('waived', 'waived')}</p>${doubt}`;
  }
  const isDoubted = page.site.findings.get(id)?.some(({ message }) => message === reason);
  const requirement = asSeenFrom(decision, found);
  const subject = `${id} ${targets} ${reason}`;
  const line = requirementLine(
    page,
    requirement,
    targets?.map((name) => targetLabel(page, name)),
  );
  const earlier = told.get(subject);
  if (earlier) {
    const owner = requirement.owner && `With ${requirement.owner}. `;
    return markup`${line}<p class="upheld-quiet">${owner}See above, under <a href="#${anchorOf(earlier)}">${earlier.title}</a>.</p>`;
  }
  told.set(subject, decision);
  const reasons = requirement.reasons.filter(({ kind }) => kind !== 'child' || causes.length === 0);
  const below = causes
    .slice(0, MOST_CAUSES)
    .map((cause) => markup`<li>${blockerItem(page, decision, told, cause)}</li>`);
  const more = causes.length > MOST_CAUSES && markup`<li>and ${number(causes.length - MOST_CAUSES)} more</li>`;
  return markup`${line}${isDoubted && doubt}${shortfallOf(page, requirement, reasons)}
    ${causes.length > 0 && markup`<p class="upheld-quiet">It is held back by:</p><ul class="upheld-tree">${below}${more}</ul>`}`;
}

function decisionCard(page: SitePage, decision: JudgedDecision, told: Map<string, JudgedDecision>) {
  const { title, verdict, atLeast, enforce, requirements, blockers, excluded, targets } = decision;
  const blocking = new Set(blockers.map(({ id }) => id));
  const open = blockers.filter(({ waived }) => !waived);
  const nested = new Set(open.flatMap(({ causes = [] }) => causes.slice(0, MOST_CAUSES).map(({ id }) => id)));
  const listed = [...open, ...blockers.filter(({ waived }) => waived)].filter(
    ({ id, causes }) => causes?.length || !nested.has(id),
  );
  return markup`<article class="upheld-card upheld-decision" id="${anchorOf(decision)}" data-verdict="${verdict}">
    <header>
      <h3>${title}</h3> ${badge(DECISION_LOOKS[verdict], verdict.replace('-with-', ' with '))}${' '}
      ${targets?.map((name) => targetLabel(page, name))}
      <p class="upheld-quiet">
        ${number(requirements.filter((id) => !blocking.has(id)).length)} of ${count(requirements.length, 'requirement')} at${' '}
        ${atLeast === 'pass' ? 'pass' : 'partial or better'}
        ${!!excluded && markup` · <a href="${page.root}${matrixQuery({ status: 'excluded' })}">${number(excluded)} more excluded</a>`}
        ${!!decision.unselected && ` · ${number(decision.unselected)} more not selected`}
        ${enforce && ' · enforced by the gate'}
      </p>
    </header>
    ${shortlist(page, anchorOf(decision), listed, (blocker) => blockerItem(page, decision, told, blocker))}
  </article>`;
}

export function decisionsSection(page: SitePage) {
  const told = new Map<string, JudgedDecision>();
  const cards = page.site.report.decisions.map((decision) => decisionCard(page, decision, told));
  return markup`${cards.length > 0 && markup`<section><h2 id="upheld-decisions">Decisions</h2>${cards}</section>`}`;
}
