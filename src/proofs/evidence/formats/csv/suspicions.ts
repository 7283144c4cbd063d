import Papa from 'papaparse';
import { lineCounter } from '../malformed.ts';
import { type Cells, isBlank, SEPARATORS, type Sheet } from './table.ts';

/*
 * Signs that a row is not what its position says. A guess here only ever stops a check and names the option that
 * settles the matter. It never changes what the check gets.
 */

const SAMPLE_ROWS = 50;
const NUMBER = /^[-+(]?[$€£¥]?\s?\d[\d\s.,']*[%$€£¥)]?$/;
const DATE = /^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4})([T ]\d.*)?$/;
const VALUE = /^(true|false|yes|[^\s@]+@[^\s@]+\.\w+|https?:\/\/\S+)$/i;
const TOTAL = /^((grand |sub-? ?)?totals?|sum|summe|gesamt|totaal|totale|合計|合计)( ?\(.*\))?:?$/i;
/** As in `Total: 3 hosts`. */
const TOTAL_OF = /^(grand )?totals?:? | totals?:?$/i;
const UNIT =
  /^([([].*[)\]]|units?|[%$€£]|°?[CF]|[nµum]?s|sec|min|h|d|days?|[kKMGT]i?B|bytes|[kcm]?m|[km]?g|USD|EUR|GBP|pcs)$/;
const NO_VALUE = /^(-*|n\/?a|null|none|nan|unknown|\?)$/i;

const widthOf = (fields: string[]) => fields.findLastIndex((field) => !isBlank(field)) + 1;

function firstRows(text: string, delimiter: string): Cells[] {
  const lineOf = lineCounter(text);
  const rows: Cells[] = [];
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    fastMode: false,
    step({ data: fields, meta }, parser) {
      if (widthOf(fields) > 0 && rows.push({ fields, line: lineOf(start) }) === SAMPLE_ROWS) parser.abort();
      start = meta.cursor;
    },
  });
  return rows;
}

/** The line at which a table of several columns starts, if other text stands above it. */
export function headerBelowTitle({ text, separator }: Sheet): number | undefined {
  const starts = (separator ? [separator] : SEPARATORS).flatMap((delimiter) => {
    const rows = firstRows(text, delimiter);
    const at = rows.findIndex(({ fields }, index) => {
      const width = widthOf(fields);
      const below = rows.slice(index + 1);
      const fitting = below.filter((row) => row.fields.length >= width && widthOf(row.fields) <= width);
      return width > 1 && fitting.length > below.length / 2;
    });
    return at < 0 ? [] : { at, line: rows[at]?.line, width: widthOf(rows[at]?.fields ?? []) };
  });
  const [widest] = starts.sort((a, b) => b.width - a.width || a.at - b.at);
  return widest && widest.at > 0 ? widest.line : undefined;
}

const shapeOf = (field: string) => field.replace(/\d+/g, '0');

/** A name of a column is no number, date or address, and is unlike the values below it. */
export function looksLikeData(header: string[], rows: string[][]): boolean {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const isValue = (name: string, at: number) =>
    DATE.test(name) ||
    VALUE.test(name) ||
    sample.some((row) => shapeOf(row[at] ?? '') === shapeOf(name)) ||
    (NUMBER.test(name) && sample.some((row) => NUMBER.test(row[at] ?? '')));
  return header.some((name, at) => name !== '' && isValue(name, at));
}

const amountOf = (field = '') => Number(field.replace(/[^\d-]/g, ''));

/** A label such as "Total" beside numbers or in the last row, or a last row that has no label and sums the others. */
export function isTotals(rows: string[][], at: number): boolean {
  const row = rows[at] ?? [];
  const label = row.find((field) => field !== '' && !NUMBER.test(field));
  if (label !== undefined) {
    if (row.length < 2) return false;
    const isLast = at === rows.length - 1;
    const hasOnlyNumbers = () => row.every((field) => field === label || NO_VALUE.test(field) || NUMBER.test(field));
    return TOTAL.test(label)
      ? isLast || hasOnlyNumbers()
      : isLast && at > 0 && TOTAL_OF.test(label) && hasOnlyNumbers();
  }
  if (at < 2 || at < rows.length - 1 || row[0] !== '') return false;
  const sumOf = (column: number) => rows.slice(0, at).reduce((sum, other) => sum + amountOf(other[column]), 0);
  return row.every((field, column) => field === '' || amountOf(field) === sumOf(column));
}

/** The first row, if it has words where all others have numbers, and nothing else but units. */
export function startsWithUnits([first = [], ...others]: string[][]): boolean {
  const isNumeric = (at: number) =>
    others.some((row) => NUMBER.test(row[at] ?? '')) &&
    others.every((row) => NUMBER.test(row[at] ?? '') || NO_VALUE.test(row[at] ?? ''));
  const isUnit = (field: string, at: number) => !NO_VALUE.test(field) && !NUMBER.test(field) && isNumeric(at);
  return (
    first.some(isUnit) && first.every((field, at) => NO_VALUE.test(field) || UNIT.test(field) || isUnit(field, at))
  );
}
