import type { Document } from '../../model/document.ts';

/** About what the reading column holds, in characters of a table. */
const COLUMN = 85;
/** What even a short cell takes, with its padding. */
const NARROWEST_CELL = 12;

const longestWord = (cell: string) =>
  cell.split(/<[^>]*>|\s/).reduce((most, { length }) => Math.max(most, length + 3), NARROWEST_CELL);

/** Whether a row fits the reading column only by breaking words, so that its page should give tables the window. */
export function hasWideTable({ body }: Document): boolean {
  const html = body.filter((segment) => typeof segment === 'string');
  if (!html.some((part) => part.includes('</td>'))) return false;
  return html
    .join('')
    .split('</tr>')
    .some((row) => {
      const [, ...cells] = row.split(/<t[dh]\b[^>]*>/);
      return cells.length > 1 && cells.reduce((sum, cell) => sum + longestWord(cell), 0) > COLUMN;
    });
}
