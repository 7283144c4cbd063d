import { nearest } from '../../../../model/nearest.ts';
import { Malformed } from '../malformed.ts';
import { headerBelowTitle, isTotals, looksLikeData, startsWithUnits } from './suspicions.ts';
import { type Cells, eachRow, isBlank, rowOf, type Sheet, sheetOf } from './table.ts';
import type { CsvOptions } from './types.ts';

export interface Table {
  columns: string[];
  rows: Record<string, string>[];
  skipped: Record<string, string>[];
  /** The line of each row. */
  lines: number[];
  headerLine: number;
}

const SKIP = 'Leave it out with the option skip: (row) => …';

const trimmed = (fields: string[]) => fields.map((field) => field.trim());

export function lacksColumn(name: string, columns: string[]): string {
  const meant = nearest(name, columns.filter(Boolean));
  return `has no column "${name}".${meant === undefined ? '' : ` The nearest is "${meant}".`}`;
}

function columnsOf({ fields, line }: Cells, { header, columns }: CsvOptions): string[] {
  if (header === false) return columns ?? fields.map((_, at) => String(at + 1));
  const names = trimmed(fields);
  const named = names.filter(Boolean);
  if (new Set(named).size < named.length) {
    throw new Malformed(
      'has two columns with one name. Rename one, or pass { header: false } if the first row is not a header.',
      line,
    );
  }
  return names;
}

/** A row that would shift or lose a value is refused. */
function checkShape({ fields, line }: Cells, columns: string[]): void {
  if (fields.length <= columns.findLastIndex(Boolean)) {
    throw new Malformed(`has a row with fewer fields than there are columns. Is it a note? ${SKIP}`, line);
  }
  if (fields.some((field, at) => !columns[at] && !isBlank(field))) {
    throw new Malformed(
      'has a value in a column that has no name. Name the column, or quote the value that holds a separator.',
      line,
    );
  }
}

/** Under a header in another order, each value would land in the wrong column. */
function refuseOtherHeader({ fields, line }: Cells, columns: string[]): void {
  const names = columns.filter(Boolean);
  const isAmongFields = (name: string) => fields.some((field) => field.trim().toLowerCase() === name.toLowerCase());
  if (names.length < 2 || !names.every(isAmongFields)) return;
  throw new Malformed(
    'seems to have a second header that differs from the first. Make them the same, or pass { skip: false } if it is data.',
    line,
  );
}

function tableOf(sheet: Sheet, options: CsvOptions): Table {
  const { header, skip, trim = true } = options;
  let table: Table | undefined;
  eachRow(sheet, (cells) => {
    if (!table) {
      table = { columns: columnsOf(cells, options), rows: [], skipped: [], lines: [], headerLine: cells.line };
      if (header !== false) return;
    }
    const { columns } = table;
    const values = trimmed(cells.fields);
    // Exports that are joined, or printed in pages, repeat their header.
    if (skip !== false && columns.length > 1 && values.join('\n').trim() === columns.join('\n').trim()) return;
    const row = rowOf(columns, trim ? values : cells.fields);
    if (skip && skip(row)) return void table.skipped.push(row);
    if (skip !== false && header !== false) refuseOtherHeader(cells, columns);
    checkShape(cells, columns);
    table.rows.push(row);
    table.lines.push(cells.line);
  });
  if (!table) throw new Malformed(header === false ? 'is empty.' : 'has no header.', header || 1);
  return table;
}

function refuseTitle(sheet: Sheet): void {
  const line = headerBelowTitle(sheet);
  if (line)
    throw new Malformed(`has text above the header. If the header is on line ${line}, pass { header: ${line} }.`, line);
}

export function parseTable(text: string, options: CsvOptions): Table {
  const sheet = sheetOf(text, options.header || 1);
  if (options.header !== undefined) return tableOf(sheet, options);
  let table: Table;
  try {
    table = tableOf(sheet, options);
  } catch (error) {
    if (error instanceof Malformed) refuseTitle(sheet);
    throw error;
  }
  if (table.columns.length === 1 && !options.columns?.includes(table.columns[0] as string)) refuseTitle(sheet);
  return table;
}

/** Refuses a header or a row that seems to be something else, unless an option has said what it is. */
export function refuseDoubtful({ columns, rows, lines, headerLine }: Table, options: CsvOptions): void {
  const named = columns.filter(Boolean);
  const values = rows.map((row) => named.map((name) => row[name]?.trim() ?? ''));
  const absent = options.columns?.find((name) => !columns.includes(name));
  const isVouchedFor = options.header !== undefined || (options.columns !== undefined && absent === undefined);
  if (!isVouchedFor && looksLikeData(named, values)) {
    const remedy = `Pass { header: false, columns: […] }, or { header: ${headerLine} } if that line is the header.`;
    throw new Malformed(`seems to have no header: its first row looks like data. ${remedy}`, headerLine);
  }
  if (absent !== undefined) throw new Malformed(lacksColumn(absent, columns), headerLine);
  if (options.skip === false) return;
  const remedy = `${SKIP}, or pass { skip: false } if it is data.`;
  const totals = values.findIndex((_, at) => isTotals(values, at));
  if (totals >= 0) throw new Malformed(`seems to have a row of totals. ${remedy}`, lines[totals]);
  if (startsWithUnits(values)) throw new Malformed(`seems to have a row of units. ${remedy}`, lines[0]);
}
