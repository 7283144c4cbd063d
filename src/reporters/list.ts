import { type Diagnostic, formatPlace, isProblem } from '../model/diagnostic.ts';
import type { Requirement } from '../model/requirement.ts';
import { diagnosticLines } from './diagnostics.ts';
import { count, page, paintFor, type TerminalOptions } from './layout.ts';
import { oneLine } from './plain-text.ts';

interface Listing {
  requirements: Pick<Requirement, 'id' | 'title' | 'file' | 'line'>[];
  diagnostics: Diagnostic[];
}

const WIDEST_COLUMN = 48;

const widthOf = (cells: string[]) =>
  cells.reduce((width, { length }) => (length <= WIDEST_COLUMN ? Math.max(width, length) : width), 0);

/** A line per requirement, never capped, so that it can be searched. */
export function renderList({ requirements, diagnostics }: Listing, options: TerminalOptions): string {
  const paint = paintFor(options);
  const idWidth = widthOf(requirements.map(({ id }) => id));
  const placeWidth = widthOf(requirements.map(formatPlace));
  const rows = requirements.map((requirement) => {
    const id = oneLine(requirement.id).padEnd(idWidth);
    const place = oneLine(formatPlace(requirement)).padEnd(requirement.title ? placeWidth : 0);
    return `${paint.bold(id)}  ${paint.dim(place)}  ${oneLine(requirement.title)}`.trimEnd();
  });
  const files = new Set(requirements.map(({ file }) => file)).size;
  const errors = diagnostics.filter(isProblem).length;
  const total = `${count(requirements.length, 'requirement')} in ${count(files, 'file')}`;
  return page([
    rows,
    diagnosticLines(diagnostics, paint),
    [errors ? paint.red(`${total}, and ${count(errors, 'error')}: this list may be incomplete.`) : `${total}.`],
  ]);
}
