import { someOf } from '../../../model/some-of.ts';
import type { Cell } from '../matrix-cells.ts';
import { cellOn } from '../matrix-query.ts';
import type { Row } from '../requirement-index.ts';
import { markup } from './markup.ts';
import { badge, badges } from './status.ts';

/** On a narrow screen a row is a card that lists its targets. With more than this, the matrix stays a grid. */
export const MOST_STACKED = 4;

export const rowBadges = ({ look, level, waived }: Row) => badges(look, level, waived);

const notesOn = ({ subjects, mark }: Cell) => [
  subjects && markup`<small>${subjects.join(' of ')}</small>`,
  mark && markup`<small>${mark}</small>`,
];

function targetCell(cell: Cell, title: string, isHidden: boolean) {
  const { look, reason, waived, href } = cell;
  if (isHidden) return markup`<td hidden></td>`;

  return markup`<td data-target="${title}"${reason && markup` title="${reason}"`}>
    ${href ? markup`<a href="${href}">${badge(look)}</a>` : badge(look)}${notesOn(cell)}${waived && markup`<small>waived</small>`}
  </td>`;
}

/** The build and the browser both make rows with this, so a filtered matrix looks like the whole one. */
export function matrixRow(root: string, row: Row, targetTitles: string[], columns?: Set<number>) {
  const { id, title, start, url, reason, checks, people = [] } = row;
  return markup`<tr>
    <td><a class="upheld-id" href="${root}${url}">${id}</a> ${row.markedTitle ?? (title || start)}</td>
    <td>${rowBadges(row)}${targetTitles.length === 0 && notesOn(row)}</td>
    ${targetTitles.map((name, at) => targetCell(cellOn(row, at), name, columns?.has(at) === false))}
    <td>${reason}</td>
    <td>${checks[1] > 0 ? checks.join(' of ') : 'none'}</td>
    <td>${someOf(people)}</td>
  </tr>`;
}
