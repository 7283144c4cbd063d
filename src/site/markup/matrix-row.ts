import { wordOf } from '../appearance.ts';
import type { Row } from '../requirement-index.ts';
import { markup } from './markup.ts';
import { badge } from './status.ts';

export const rowBadges = ({ look, waived }: Row) =>
  markup`${badge(look, wordOf(look))}${waived && badge('waived', 'waived')}`;

/** The build and the browser both make rows with this, so a filtered matrix looks like the whole one. */
export function matrixRow(root: string, row: Row) {
  const { id, title, url, reason, checks, owner } = row;
  return markup`<tr>
    <td><a class="upheld-id" href="${root}${url}">${id}</a> ${title}</td>
    <td>${rowBadges(row)}</td>
    <td>${reason}</td>
    <td>${checks[1] > 0 ? checks.join(' of ') : 'none'}</td>
    <td>${owner}</td>
  </tr>`;
}
