import { narrowed } from '../../../model/targets.ts';
import { exclusionsIn, type ListedExclusion } from '../../wording/exclusions.ts';
import { count, number } from '../../wording/layout.ts';
import { describeSelection } from '../../wording/wording.ts';
import { matrixQuery, ownerAnchor, OWNERS, WHOLE_OVERVIEW } from '../addresses.ts';
import { standingOn, tally, type Tally } from '../appearance.ts';
import { requirementLinks } from '../markup/links.ts';
import { markup } from '../markup/markup.ts';
import { explanation, listSection, roomOn } from '../markup/shortlist.ts';
import { exclusionNote } from '../markup/standing.ts';
import { barRow, targetLabel } from '../markup/status.ts';
import type { SitePage } from '../page.ts';
import { groupBy } from '../../../model/group-by.ts';

type Bar = [url: string, name: string, counts: Tally];

const seeAll = ({ root }: SitePage, anchor: string, total: number) =>
  markup`<p class="upheld-others"><a href="${root}${WHOLE_OVERVIEW}#${anchor}">See all ${number(total)}</a></p>`;

function barList(page: SitePage, bars: Bar[]) {
  const rows = bars.slice(0, roomOn(page)).map(([url, name, counts]) => barRow(page.root + url, name, counts));
  return rows.length > 0 && markup`<ul class="upheld-card upheld-list upheld-documents">${rows}</ul>`;
}

function barSection(page: SitePage, title: string, bars: Bar[], meaning: string) {
  const anchor = `upheld-${title.toLowerCase()}`;
  if (bars.length === 0) return markup``;
  return markup`<section>
    <h2 id="${anchor}">${title}</h2>${explanation(meaning)}${barList(page, bars)}${bars.length > roomOn(page) && seeAll(page, anchor, bars.length)}
  </section>`;
}

/** Those that are other projects have a table of their own. */
export function targetsSection(page: SitePage) {
  const all = [...page.site.requirements.values()];
  const bars = Object.entries(page.site.report.targets ?? {})
    .filter(([, { report }]) => !report)
    .map(([target, { title }]): Bar => [
      matrixQuery({ target }),
      title,
      tally(all.map((one) => standingOn(one, target))),
    ]);
  const meaning =
    'A target is one product that is held to the requirements. The totals above take the worst target of each requirement.';
  return barSection(page, 'Targets', bars, meaning);
}

export function standardsSection(page: SitePage) {
  const groups = groupBy([...page.site.requirements.values()], ({ standard }) => standard);
  const bars = [...groups].flatMap(([standard, held]): Bar[] => {
    if (!standard) return [];
    const selected = page.site.report.standards?.[standard]?.selected;
    return [
      [matrixQuery({ standard }), selected ? `${standard} (${describeSelection(selected)})` : standard, tally(held)],
    ];
  });
  return barSection(
    page,
    'Standards',
    bars,
    'A standard is a set of requirements that is written outside this project.',
  );
}

export function ownersSection(page: SitePage) {
  const bars = [...page.site.byOwner].map(([owner, held]): Bar => [
    `${OWNERS}#${ownerAnchor(owner)}`,
    owner,
    tally(held.map(({ requirement, targets }) => narrowed(requirement, targets))),
  ]);
  return barSection(
    page,
    'Owners',
    bars,
    'An owner is the person or team that answers for a requirement, or has to sign it.',
  );
}

/** Where not all fit, those with the most left to do come first. */
export function documentsSection(page: SitePage) {
  const { site, root } = page;
  const room = roomOn(page);
  const bars = site.readingOrder.flatMap(({ url, title, file }): Bar[] => {
    const counts = site.tallies.get(file);
    return counts ? [[url, title, counts]] : [];
  });
  if (bars.length > room)
    bars.sort(([, , a], [, , b]) => b.failing - a.failing || b.gap - a.gap || b.partial - a.partial);
  const others = site.readingOrder.filter(({ file }) => !site.tallies.has(file));
  const links = others.slice(0, room).map(({ url, title }) => markup`<li><a href="${root}${url}">${title}</a></li>`);
  if (site.documents.length === 0) return markup``;
  return markup`<section>
    <h2 id="upheld-documents">Documents</h2>${barList(page, bars)}
    ${links.length > 0 && markup`<ul class="upheld-others" aria-label="Documents without requirements">${links}</ul>`}
    ${Math.max(bars.length, others.length) > room && seeAll(page, 'upheld-documents', site.documents.length)}
  </section>`;
}

/** Each reason once, with all that it excludes. */
export function exclusionsSection(page: SitePage) {
  const groups = groupBy(exclusionsIn(page.site.report), ({ target, reason, by, signed }) =>
    JSON.stringify([target, reason, by, signed]),
  );
  const item = (group: ListedExclusion[]) => {
    const [exclusion] = group as [ListedExclusion];
    const { target, reason } = exclusion;
    const query = matrixQuery({ status: 'excluded', ...(target !== undefined && { target }), q: reason.slice(0, 100) });
    const ids = group.map(({ id }) => id);
    return markup`${exclusionNote(exclusion)}
      <p class="upheld-line">
        ${targetLabel(page, target)} <a href="${page.root}${query}">${count(group.length, 'requirement')}</a>${' '}
        ${requirementLinks(page, ids, 'excluded')}
      </p>`;
  };
  const meaning = 'An excluded requirement was declared not to apply. It is not checked, and does not count as a pass.';
  return listSection(page, 'excluded', 'Excluded', [...groups.values()], item, meaning);
}
