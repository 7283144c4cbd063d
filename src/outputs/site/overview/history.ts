import { changesInOrder } from '../../wording/changes.ts';
import { changeNote } from '../markup/change.ts';
import { requirementLinks, requirementName } from '../markup/links.ts';
import { markup } from '../markup/markup.ts';
import { listSection } from '../markup/shortlist.ts';
import type { SitePage } from '../page.ts';
import { groupBy } from '../../../model/group-by.ts';

export function changesSection(page: SitePage) {
  const { report } = page.site;
  const changes = changesInOrder(report);
  const title = `What changed since ${report.run.base?.ref ?? 'the team last accepted the results'}`;
  return listSection(page, 'changes', title, changes, (change) =>
    changeNote(page, change, requirementName(page, change.id)),
  );
}

/** The reasons that the lock records, latest first, but for those that the changes give. */
export function acceptedSection(page: SitePage) {
  const { report, changes } = page.site;
  const records = [
    ...report.requirements.flatMap(({ id, accepted = [] }) =>
      accepted.map(({ date, reason }) => ({ id, date, reason })),
    ),
    ...report.removed.flatMap(({ id, date, reason }) => (date && reason ? { id, date, reason } : [])),
  ].filter(({ id, reason }) => !changes.get(id)?.some((change) => change.reason === reason));
  records.sort((a, b) => b.date.localeCompare(a.date));
  const groups = [...groupBy(records, ({ date, reason }) => `${date} ${reason}`).values()];
  return listSection(page, 'accepted', 'Accepted with a reason', groups, (group) => {
    const ids = [...new Set(group.map(({ id }) => id))];
    return markup`<p><b>${group[0]?.date.slice(0, 10)}:</b> ${group[0]?.reason}</p>
      <p class="upheld-line">${ids.length === 1 ? requirementName(page, ids[0] ?? '') : requirementLinks(page, ids)}</p>`;
  });
}
