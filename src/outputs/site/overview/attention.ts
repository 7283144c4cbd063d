import type { JudgedDecision, JudgedRequirement } from '../../../model/report.ts';
import { lapsesSoon, NOTICE_DAYS } from '../../../model/sign-off.ts';
import { narrowed } from '../../../model/targets.ts';
import { number } from '../../wording/layout.ts';
import { requirementName } from '../markup/links.ts';
import { markup } from '../markup/markup.ts';
import { listSection } from '../markup/shortlist.ts';
import { whoMustSign } from '../markup/sign-off.ts';
import { label, targetLabel, targetLabels } from '../markup/status.ts';
import type { SitePage } from '../page.ts';
import { shortfallItem } from './shortfall.ts';

const SHOWN = 8;

/** For each ID that the decisions' cards explain, the targets on which they do. */
function explainedBy(decisions: JudgedDecision[]): Map<string, Set<string>> {
  const explained = new Map<string, Set<string>>();
  for (const blocker of new Set(decisions.flatMap(({ blockers }) => blockers))) {
    for (const { id, targets = [] } of [blocker, ...(blocker.causes ?? [])]) {
      explained.set(id, new Set([...(explained.get(id) ?? []), ...targets]));
    }
  }
  return explained;
}

/** A requirement that blocks a decision on one target may fall short on another too. */
function unexplainedPart(requirement: JudgedRequirement, explained: Set<string> | undefined) {
  if (!explained) return requirement;
  const others = Object.entries(requirement.targets ?? {})
    .filter(([name, standing]) => !explained.has(name) && 'status' in standing && standing.status !== 'pass')
    .map(([name]) => name);
  return others.length > 0 ? narrowed(requirement, others) : [];
}

/** The worst of what falls short for a reason of its own, and that no decision has explained. */
export function attentionSection(page: SitePage) {
  const { site, root } = page;
  const blocking = explainedBy(site.report.decisions);
  const short = site.worstFirst.filter(({ status }) => status !== 'pass');
  const rest = short
    .flatMap((one) => unexplainedPart(one, blocking.get(one.id)))
    .filter(({ reasons }) => reasons.some(({ kind }) => kind !== 'child'));
  if (rest.length === 0) return markup``;
  const items = rest.slice(0, SHOWN).map((one) => markup`<li>${shortfallItem(page, one)}</li>`);
  return markup`<section>
    <h2 id="upheld-attention">${blocking.size > 0 ? 'Also needs attention' : 'Needs attention'}</h2>
    <div class="upheld-card">
      <ul class="upheld-list">${items}</ul>
      ${rest.length > SHOWN && markup`<p class="upheld-more"><a href="${root}matrix/">See all ${number(short.length)} in the matrix</a></p>`}
    </div>
  </section>`;
}

function lapsesOf(page: SitePage, { id, waivers, checks }: JudgedRequirement) {
  const today = page.site.report.run.startedAt;
  const ending = waivers.filter(
    ({ state, expires }) => /^(active|unneeded)$/.test(state) && lapsesSoon(expires, today),
  );
  const renewable = checks.filter(({ signOff }) => lapsesSoon(signOff?.until, today));
  return [
    ...ending.map(({ by, expires, targets }) => ({
      until: expires,
      item: markup`<p class="upheld-line">${label('waived', 'waiver')} ${requirementName(page, id)} ${targetLabels(page, targets)}</p>
        <p>The waiver by ${by} holds until <b>${expires}</b>.</p>`,
    })),
    ...renewable.map((check) => ({
      until: check.signOff?.until ?? '',
      item: markup`<p class="upheld-line">${label('signed', 'sign-off')} ${requirementName(page, id)} ${targetLabel(page, check.target)}</p>
        ${whoMustSign(check) || markup`<p>The sign-off holds until <b>${check.signOff?.until}</b>.</p>`}`,
    })),
  ];
}

export function lapsesSection(page: SitePage) {
  const lapses = page.site.report.requirements.flatMap((requirement) => lapsesOf(page, requirement));
  lapses.sort((a, b) => a.until.localeCompare(b.until));
  return listSection(
    page,
    'lapses',
    `Lapses within ${NOTICE_DAYS} days`,
    lapses,
    ({ item }) => item,
    "These waivers and sign-offs end soon. A sign-off is a named person's approval.",
  );
}
