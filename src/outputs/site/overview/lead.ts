import { groupBy } from '../../../model/group-by.ts';
import type { JudgedDecision, Report } from '../../../model/report.ts';
import { leadingDecision } from '../../wording/decisions.ts';
import { count } from '../../wording/layout.ts';
import { DECISION_LOOKS } from '../appearance.ts';
import { markup } from '../markup/markup.ts';
import { explanation } from '../markup/shortlist.ts';
import type { SitePage } from '../page.ts';
import { verdictBadge } from './decisions.ts';

const MOST_OTHERS = 5;

/** A gate that holds says nothing of other projects, so there their table comes first. */
export const leadsWithGate = (report: Report): boolean =>
  !leadingDecision(report) &&
  (report.gate.verdict !== 'holds' || Object.values(report.targets ?? {}).every((target) => !target.report));

function otherDecisions(others: JudgedDecision[]) {
  if (others.length <= MOST_OTHERS)
    return others.map((one) => markup`<li>Another decision: “${one.title}” ${verdictBadge(one)}</li>`);
  return [...groupBy(others, ({ verdict }) => verdict).values()].map(
    (group) => markup`<li>${group[0] && verdictBadge(group[0])} ${count(group.length, 'other decision')}</li>`,
  );
}

/** The answer to "may we go ahead?": the worst decision, and the others in short. */
export function leadCard({ site }: SitePage) {
  const lead = leadingDecision(site.report);
  if (!lead) return markup``;
  const { worst, others, answer, meaning } = lead;
  const link = others.length > 0 ? 'See the decisions' : 'See the decision';
  return markup`<section id="upheld-lead" class="upheld-lead" data-look="${DECISION_LOOKS[worst.verdict]}">
    <header>
      <h2><span class="upheld-mark"></span>${answer}: “${worst.title}”</h2>
      <p>${meaning} <a href="#upheld-decisions">${link}</a>.</p>
      ${explanation('A decision is a step that the team takes only when the requirements for that step are proven.')}
    </header>
    ${others.length > 0 && markup`<ul aria-label="The other decisions">${otherDecisions(others)}</ul>`}
  </section>`;
}
