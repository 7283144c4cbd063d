import type { Element } from 'hast';
import type { Marked } from '../marker.ts';
import { childrenOf, type Placed, plainText, rowsOf } from './tree.ts';

const spans = ({ properties: { colSpan = 1, rowSpan = 1 } }: Element) => Number(colSpan) > 1 || Number(rowSpan) > 1;

/**
 * On a narrow screen, a table of requirements shows each row's cells one below the other. So each cell is given the name
 * of its column. A table with merged cells stays a table.
 */
export function nameColumns(elements: Placed[], marked: Marked[]): void {
  const idCells = new Map(marked.map(({ element, heading }) => [element, heading]));
  for (const { node: table } of elements) {
    if (table.tagName !== 'table') continue;
    const rows = rowsOf(table);
    const [first] = rows;
    if (!first || !rows.some((row) => idCells.has(row))) continue;
    if (rows.some((row) => childrenOf(row).some(spans))) continue;
    table.properties.dataStacks = '';
    if (idCells.has(first)) continue;
    first.properties.dataColumnNames = '';
    const names = childrenOf(first).map(plainText);
    for (const row of rows.slice(1)) {
      childrenOf(row).forEach((cell, index) => {
        if (cell !== idCells.get(row) && names[index]) cell.properties.dataColumn = names[index];
      });
    }
  }
}
