import type { Exclusion } from '../../../model/report.ts';
import { count, number } from '../../wording/layout.ts';
import { describeSelection } from '../../wording/wording.ts';
import { matrixQuery, ownerAnchor, OWNERS, WHOLE_OVERVIEW } from '../addresses.ts';
import { standingOn, tally, type Tally } from '../appearance.ts';
import { requirementLinks } from '../markup/links.ts';
import { markup } from '../markup/markup.ts';
import { listSection, roomOn } from '../markup/shortlist.ts';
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

function barSection(page: SitePage, title: string, bars: Bar[]) {
  const anchor = `upheld-${title.toLowerCase()}`;
  if (bars.length === 0) return markup``;
  return markup`<section>
    <h2 id="${anchor}">${title}</h2>${barList(page, bars)}${bars.length > roomOn(page) && seeAll(page, anchor, bars.length)}
  </section>`;
}

export function targetsSection(page: SitePage) {
  const all = [...page.site.requirements.values()];
  const bars = Object.entries(page.site.report.targets ?? {}).map(([target, { title }]): Bar => [
    matrixQuery({ target }),
    title,
    tally(all.map((one) => standingOn(one, target))),
  ]);
  return barSection(page, 'Targets', bars);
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
  return barSection(page, 'Standards', bars);
}

export function ownersSection(page: SitePage) {
  const bars = [...page.site.byOwner].map(([owner, held]): Bar => [
    `${OWNERS}#${ownerAnchor(owner)}`,
    owner,
    tally(held),
  ]);
  return barSection(page, 'Owners', bars);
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
  const { requirements, excluded = [] } = page.site.report;
  const all: { id: string; target?: string; exclusion: Exclusion }[] = [
    ...excluded.map((exclusion) => ({ id: exclusion.id, exclusion })),
    ...requirements.flatMap(({ id, targets = {} }) =>
      Object.entries(targets).flatMap(([target, on]) =>
        'excluded' in on ? { id, target, exclusion: on.excluded } : [],
      ),
    ),
  ];
  const groups = groupBy(all, ({ target, exclusion: { reason, by, signed } }) =>
    JSON.stringify([target, reason, by, signed]),
  );
  return listSection(page, 'excluded', 'Excluded', [...groups.values()], (group) => {
    const { target, exclusion } = group[0] as (typeof all)[number];
    const query = matrixQuery({
      status: 'excluded',
      ...(target !== undefined && { target }),
      q: exclusion.reason.slice(0, 100),
    });
    return markup`${exclusionNote(exclusion)}
      <p class="upheld-line">
        ${targetLabel(page, target)} <a href="${page.root}${query}">${count(group.length, 'requirement')}</a>${' '}
        ${requirementLinks(
          page,
          group.map(({ id }) => id),
          'excluded',
        )}
      </p>`;
  });
}
