import { formatPlace, isProblem } from '../../../model/diagnostic.ts';
import { diagnosticLines } from './diagnostics.ts';
import { count, page, type Paint } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { captionOf } from '../../wording/wording.ts';
import type { ListReport } from '../../../model/report.ts';

const WIDEST_COLUMN = 48;

const widthOf = (cells: string[]) =>
  cells.reduce((width, { length }) => (length <= WIDEST_COLUMN ? Math.max(width, length) : width), 0);

/** A line per requirement, never capped, so that it can be searched. */
export function renderList({ requirements: applying, excluded = [], diagnostics }: ListReport, paint: Paint): string {
  const requirements = [...applying, ...excluded];
  const idWidth = widthOf(requirements.map(({ id }) => id));
  const placeWidth = widthOf(requirements.map(formatPlace));
  const rows = requirements.map((requirement, index) => {
    const id = oneLine(requirement.id).padEnd(idWidth);
    const place = oneLine(formatPlace(requirement)).padEnd(placeWidth);
    return `${paint.bold(id)}  ${paint.dim(place)}  ${index < applying.length ? '' : '(not applicable) '}${oneLine(captionOf(requirement))}`.trimEnd();
  });
  const files = new Set(requirements.map(({ file }) => file)).size;
  const errors = diagnostics.filter(isProblem).length;
  const total = `${count(requirements.length, 'requirement')} in ${count(files, 'file')}${excluded.length ? `, ${excluded.length} of them not applicable` : ''}`;
  return page([
    rows,
    diagnosticLines(diagnostics, paint),
    [errors ? paint.red(`${total}, and ${count(errors, 'error')}: this list may be incomplete.`) : `${total}.`],
  ]);
}
