import { wordOf } from '../appearance.ts';
import type { Row } from '../requirement-index.ts';
import { markup } from './markup.ts';
import { badge, badges } from './status.ts';

export const rowBadges = ({ look, level, waived }: Row) => badges(look, level, waived);

/** The build and the browser both make rows with this, so a filtered matrix looks like the whole one. */
export function matrixRow(root: string, row: Row, targetTitles: string[]) {
  const { id, title, start, url, reason, checks, owner, targets } = row;
  const cells = targets?.map(
    ({ look, reason }, index) =>
      markup`<td data-target="${targetTitles[index]}" title="${reason}">${badge(look, wordOf(look))}</td>`,
  );
  return markup`<tr>
    <td><a class="upheld-id" href="${root}${url}">${id}</a> ${row.markedTitle ?? (title || start)}</td>
    <td>${rowBadges(row)}</td>
    ${cells}
    <td>${reason}</td>
    <td>${checks[1] > 0 ? checks.join(' of ') : 'none'}</td>
    <td>${owner}</td>
  </tr>`;
}
