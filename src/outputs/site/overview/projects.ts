// The part of the overview for targets that are other projects.
import { groupBy } from '../../../model/group-by.ts';
import { STATUSES } from '../../../model/report.ts';
import { count, number } from '../../wording/layout.ts';
import { describeAge, describeFailureCounts } from '../../wording/targets.ts';
import { isWebAddress, matrixQuery, WHOLE_OVERVIEW } from '../addresses.ts';
import { lookOfTally, standingOn, tally } from '../appearance.ts';
import { startOf } from '../excerpt.ts';
import { requirementName } from '../markup/links.ts';
import { markup, withCode } from '../markup/markup.ts';
import { explanation, roomOn } from '../markup/shortlist.ts';
import { badge, label, mark } from '../markup/status.ts';
import type { SitePage } from '../page.ts';

const MOST_FAILED = 8;
/** On the overview of a large site. Past this, those with a usable report and the least to do are on the whole overview. */
const MOST_ROWS = 120;
const LONGEST_NOTE = 300;

type ProjectRow = ReturnType<typeof projectRows>[number];

/** `waived` counts the requirements that are waived there, and `doubted` the passes that have a caveat. */
function projectRows({ site }: SitePage) {
  const targets = Object.entries(site.report.targets ?? {});
  if (!targets.some(([, { report }]) => report)) return [];
  const all = [...site.requirements.values()];
  const checks = site.report.requirements.flatMap((requirement) => requirement.checks);
  const byTarget = groupBy(checks, ({ target }) => target);
  return targets.flatMap(([name, { title, report: facts }]) => {
    if (!facts) return [];
    const own = byTarget.get(name) ?? [];
    const waived = own.filter(({ reported }) => reported?.waivers).length;
    const doubted = own.filter(({ reported, outcome }) => reported?.caveats && outcome === 'pass').length;
    return { name, title, facts, counts: tally(all.map((one) => standingOn(one, name))), waived, doubted };
  });
}

const mostUrgentFirst = (a: ProjectRow, b: ProjectRow) =>
  Number(!a.facts.unusable) - Number(!b.facts.unusable) ||
  (b.facts.failures?.new ?? 0) - (a.facts.failures?.new ?? 0) ||
  b.counts.failing - a.counts.failing ||
  b.counts.gap - a.counts.gap ||
  b.counts.partial - a.counts.partial ||
  b.doubted - a.doubted;

function statusCell({ root }: SitePage, { name, counts, waived, doubted, facts }: ProjectRow) {
  const figures = { pass: counts.pass + counts.signed, partial: counts.partial, gap: counts.gap + counts.failing };
  const failing = markup`<a href="${root}${matrixQuery({ target: name, status: 'failing' })}">${number(counts.failing)} failing</a>`;
  const notes = [
    counts.failing > 0 && failing,
    waived > 0 && `${number(waived)} waived there`,
    counts.excluded > 0 && `${number(counts.excluded)} excluded`,
  ].filter(Boolean);
  const caveat = doubted > 0 ? `${number(doubted)} passed with a caveat` : 'Other checks or params';
  const differs = startOf(facts.differs?.join(' ') ?? '', LONGEST_NOTE);
  return markup`<td>
    ${STATUSES.map((status) => `${number(figures[status])} ${status}`).join(', ')}
    ${notes.length > 0 && markup`<small>${notes.map((note, index) => [index > 0 && ', ', note])}</small>`}
    ${differs ? markup`<details><summary>${caveat}</summary>${differs}</details>` : doubted > 0 && markup`<small>${caveat}</small>`}
  </td>`;
}

function failuresCell({ facts }: ProjectRow) {
  const text = describeFailureCounts(facts);
  return markup`<td data-failures>${facts.failures?.new ? label('failing', text) : text}</td>`;
}

function projectRow(page: SitePage, row: ProjectRow) {
  const { name, title, facts, counts, doubted } = row;
  const { unusable, startedAt, commit, url } = facts;
  const look = lookOfTally(counts);
  const sign = look === 'pass' && doubted > 0 ? mark('partial', 'passes with caveats') : mark(look);
  const results = unusable
    ? markup`<td colspan="${startedAt ? 2 : 3}">${badge('gap', 'no usable report')} <small>${withCode(unusable)}</small></td>`
    : [statusCell(page, row), failuresCell(row)];
  const age =
    startedAt &&
    markup`<time datetime="${startedAt.slice(0, 10)}">${describeAge(startedAt, page.site.report.run.startedAt)}</time>`;
  return markup`<tr>
    <th scope="row">${sign}<a href="${page.root}${matrixQuery({ target: name })}">${title}</a></th>
    ${results}
    ${age && markup`<td data-age>${age} ${commit ? markup`<samp>${commit.slice(0, 7)}</samp>` : 'no commit'}</td>`}
    <td>${isWebAddress(url) && markup`<a href="${url}">Its site</a>`}</td>
  </tr>`;
}

/** Only a project with a usable report can be known to fall short. */
function mostFailed(page: SitePage, rows: ProjectRow[]) {
  const usable = rows.filter(({ facts }) => !facts.unusable);
  const ranked = page.site.report.requirements
    .map((requirement) => ({ requirement, counts: tally(usable.map(({ name }) => standingOn(requirement, name))) }))
    .map(({ requirement, counts }) => ({ requirement, ...counts, unproven: counts.gap + counts.partial }))
    .filter(({ failing, unproven }) => failing + unproven > 0)
    .sort((a, b) => b.failing - a.failing || b.unproven - a.unproven);
  const items = ranked.slice(0, MOST_FAILED).map(({ requirement, failing, unproven, excluded }) => {
    const all = count(usable.length - excluded, 'project');
    const text =
      failing > 0
        ? `Fails in ${failing} of ${all}${unproven > 0 ? `, and is not proven in ${unproven} more` : ''}`
        : `Not proven in ${unproven} of ${all}`;
    return markup`<li><p>${requirementName(page, requirement.id)}</p><p class="upheld-quiet">${text}</p></li>`;
  });
  return (
    items.length > 0 &&
    markup`<div>
      <h3 id="upheld-most-failed">What most projects fail</h3>
      <ol class="upheld-card upheld-list">${items}</ol>
    </div>`
  );
}

export function projectsSection(page: SitePage) {
  const rows = projectRows(page).sort(mostUrgentFirst);
  if (rows.length === 0) return markup``;
  const unusable = rows.filter(({ facts }) => facts.unusable).length;
  const shown = roomOn(page) < Infinity ? rows.slice(0, Math.max(MOST_ROWS, unusable)) : rows;
  const passing = rows.filter(({ counts, doubted }) => /pass|signed/.test(lookOfTally(counts)) && doubted === 0).length;
  const headings = ['Project', 'Requirements', 'Failures', 'Report', 'Site'].map(
    (text) => markup`<th scope="col">${text}</th>`,
  );
  const state = `${number(passing)} of ${count(rows.length, 'project')} ${passing === 1 ? 'passes' : 'pass'} every requirement that applies${unusable > 0 ? `, and ${number(unusable)} ${unusable === 1 ? 'has' : 'have'} no usable report` : ''}.`;
  return markup`<section>
    <h2 id="upheld-projects">Projects</h2>
    <p>${state}</p>
    ${explanation(
      'Each project runs the checks itself, and sends a report of the results. A pass is proven, a partial is proven in part, and a gap is not proven or has a failing check. A failure is known if the project has recorded it, and new if not.',
    )}
    <div class="upheld-projects">
      <div>
        <table class="upheld-table"><thead><tr>${headings}</tr></thead><tbody>${shown.map((row) => projectRow(page, row))}</tbody></table>
        ${shown.length < rows.length && markup`<p><a href="${page.root}${WHOLE_OVERVIEW}#upheld-projects">See all ${count(rows.length, 'project')}</a></p>`}
      </div>
      ${mostFailed(page, rows)}
    </div>
  </section>`;
}
