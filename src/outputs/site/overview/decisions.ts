import type { Blocker, JudgedDecision } from '../../../model/report.ts';
import { narrowed } from '../../../model/targets.ts';
import { worstDecisionsFirst } from '../../wording/decisions.ts';
import { count, number } from '../../wording/layout.ts';
import { describeTakenOnTrust } from '../../wording/wording.ts';
import { matrixQuery, WHOLE_OVERVIEW } from '../addresses.ts';
import { DECISION_LOOKS, isJudged, lookOf } from '../appearance.ts';
import { requirementLink, requirementName } from '../markup/links.ts';
import { markup, withCode, type Markup } from '../markup/markup.ts';
import { roomOn, shortlist } from '../markup/shortlist.ts';
import { badge, targetLabels } from '../markup/status.ts';
import type { SitePage } from '../page.ts';
import { shortfallItem } from './shortfall.ts';

const MOST_CAUSES = 8;
const MOST_REPEATED = 5;
/** On the overview of a large site, no more cards are begun once they have this many characters. */
const LONGEST_SECTION = 40_000;

const anchorOf = ({ id }: JudgedDecision) => `upheld-decision-${id}`;

export const verdictBadge = ({ verdict }: JudgedDecision) =>
  badge(DECISION_LOOKS[verdict], verdict.replace('-with-', ' with '));

/** The decision under which each blocker was explained, so that none is explained twice. */
type Told = Map<string, JudgedDecision>;

const keyOf = ({ id, targets, reason }: Blocker) => `${id} ${targets} ${reason}`;

/** A decision about some targets does not care how a requirement stands on the others. */
function seenBy({ site }: SitePage, decision: JudgedDecision, { id, targets }: Blocker) {
  const found = site.requirements.get(id);
  return found && isJudged(found) ? narrowed(found, targets ?? decision.targets) : undefined;
}

/** Names the first few, and leads to where they are explained. */
function repeatedNote(page: SitePage, decision: JudgedDecision, told: Told, blockers: Blocker[]) {
  const earlier = blockers[0] && told.get(keyOf(blockers[0]));
  if (!earlier) return false;
  const links = blockers.slice(0, MOST_REPEATED).map((blocker) => {
    const seen = seenBy(page, decision, blocker);
    const state = blocker.waived
      ? ' (waived)'
      : blocker.owner && (blocker.targets?.length ?? 0) < 2 && ` (with ${blocker.owner})`;
    return markup`${requirementLink(page, blocker.id, seen && lookOf(seen))}${state} `;
  });
  const rest = blockers.length - links.length;
  const more = markup`<a href="${page.root}${matrixQuery({ decision: decision.id })}">and ${number(rest)} more</a> `;
  return markup`<p class="upheld-repeated">
    Held back by ${links}${rest > 0 && more}
    <span class="upheld-quiet">See above, under <a href="#${anchorOf(earlier)}">${earlier.title}</a>.</span>
  </p>`;
}

function blockerItem(page: SitePage, decision: JudgedDecision, told: Told, blocker: Blocker): Markup {
  const { id, reason, waived, causes = [] } = blocker;
  const repeated = repeatedNote(page, decision, told, [blocker]);
  if (repeated) return repeated;
  told.set(keyOf(blocker), decision);
  const requirement = seenBy(page, decision, blocker);
  // A finding on something that the decision rests on blocks it too, whatever its status.
  const doubt = markup`<p class="upheld-quiet"><b>In doubt:</b> ${withCode(reason)}</p>`;
  if (!requirement) {
    return markup`<p class="upheld-line">${requirementName(page, id)} ${waived && badge('waived')}</p>${doubt}`;
  }
  const isDoubted = page.site.findings.get(id)?.some(({ message }) => message === reason);
  const below = causes
    .slice(0, MOST_CAUSES)
    .map((cause) => markup`<li>${blockerItem(page, decision, told, cause)}</li>`);
  const more = causes.length > MOST_CAUSES && markup`<li>and ${number(causes.length - MOST_CAUSES)} more</li>`;
  return markup`${shortfallItem(page, requirement, isDoubted && doubt, causes.length > 0)}
    ${causes.length > 0 && markup`<p class="upheld-quiet">It is held back by:</p><ul class="upheld-tree">${below}${more}</ul>`}`;
}

function decisionHeader(page: SitePage, decision: JudgedDecision) {
  const { id, title, atLeast, enforce, requirements, blockers, excluded, targets } = decision;
  const blocking = new Set(blockers.map((blocker) => blocker.id));
  const trusted = describeTakenOnTrust(decision);
  const inMatrix = (filters = {}) => page.root + matrixQuery({ decision: id, ...filters });
  return markup`<header class="upheld-line">
    <h3>${title}</h3> ${verdictBadge(decision)} ${targetLabels(page, targets)}
    <p class="upheld-quiet">
      <a href="${inMatrix(excluded ? { status: 'applicable' } : {})}">
        ${number(requirements.filter((one) => !blocking.has(one)).length)} of ${count(requirements.length, 'requirement')}
      </a> in this decision ${atLeast === 'pass' ? 'pass. It needs them all to pass.' : 'are pass or partial. It accepts either.'}
      ${!!excluded && markup` · <a href="${inMatrix({ status: 'excluded' })}">${number(excluded)} more excluded</a>`}
      ${!!decision.unselected && ` · ${number(decision.unselected)} more not selected`}
      ${trusted && markup` · <a href="#upheld-projects">${trusted}</a>`}
      ${enforce && ' · enforced by the gate'}
    </p>
  </header>`;
}

function decisionCard(page: SitePage, decision: JudgedDecision, told: Told) {
  const open = decision.blockers.filter(({ waived }) => !waived);
  const nested = new Set(open.flatMap(({ causes = [] }) => causes.slice(0, MOST_CAUSES).map(({ id }) => id)));
  const listed = [...open, ...decision.blockers.filter(({ waived }) => waived)].filter(
    ({ id, causes }) => causes?.length || !nested.has(id),
  );
  const fresh = listed.filter((blocker) => !told.has(keyOf(blocker)));
  const repeated = listed.filter((blocker) => told.has(keyOf(blocker)));
  const list = shortlist(page, anchorOf(decision), fresh, (blocker) => blockerItem(page, decision, told, blocker));
  // Those that did not fit are behind this card's link to the whole list.
  for (const blocker of fresh) if (!told.has(keyOf(blocker))) told.set(keyOf(blocker), decision);
  return markup`<article class="upheld-card upheld-decision" id="${anchorOf(decision)}" data-verdict="${decision.verdict}">
    ${decisionHeader(page, decision)}${list}${repeatedNote(page, decision, told, repeated)}
  </article>`;
}

export function decisionsSection(page: SitePage) {
  const { decisions } = page.site.report;
  if (decisions.length === 0) return markup``;
  const isCut = roomOn(page) < Infinity;
  const told: Told = new Map();
  const cards: Markup[] = [];
  let length = 0;
  for (const decision of isCut ? worstDecisionsFirst(decisions) : decisions) {
    if (isCut && length > LONGEST_SECTION) break;
    const card = decisionCard(page, decision, told);
    cards.push(card);
    length += card.html.length;
  }
  const all = markup`<p class="upheld-others"><a href="${page.root}${WHOLE_OVERVIEW}#upheld-decisions">See all ${count(decisions.length, 'decision')}</a></p>`;
  return markup`<section><h2 id="upheld-decisions">Decisions</h2>${cards}${cards.length < decisions.length && all}</section>`;
}
