import type { Blob } from 'node:buffer';
import type { Stream } from 'node:stream';
import writeExcelFile, { type Feature } from 'write-excel-file/node';
import {
  getCellAddress,
  getOrderOfSiblings,
  insertElementMarkupAccordingToOrderOfSiblings,
} from 'write-excel-file/utility';
import type { Report } from '../../../model/report.ts';
import { type Sheet, workbookSheets } from './workbook-sheets.ts';

const SHEET_FILE = 'xl/worksheets/sheet{id}.xml';
const BOOK_FILE = 'xl/workbook.xml';
const [LINE_HEIGHT, MOST_LINES] = [15, 12];

const lastCell = ({ rows, columns }: Sheet) => getCellAddress(rows.length, Object.keys(columns).length - 1);

const inserted = (xml: string, markup: string, file: typeof SHEET_FILE | typeof BOOK_FILE, parent: string) =>
  insertElementMarkupAccordingToOrderOfSiblings(xml, markup, getOrderOfSiblings(file, parent) ?? [], parent);

/** LibreOffice shows a sheet's filter only where the workbook also names its range. */
function filtersOn(sheets: Sheet[]): Feature<Stream | Buffer | Blob> {
  const ranges = sheets.map((sheet, index) => {
    const range = `${sheet.name}!$A$1:${lastCell(sheet).replace(/\D+|\d+/g, '$$$&')}`;
    return `<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">${range}</definedName>`;
  });
  const addFilter = (xml: string, _options: unknown, { sheetIndex }: { sheetIndex: number }) =>
    inserted(xml, `<autoFilter ref="A1:${lastCell(sheets[sheetIndex] as Sheet)}"/>`, SHEET_FILE, 'worksheet');
  const addRanges = (xml: string) =>
    inserted(
      xml.replace('<definedNames/>', ''),
      `<definedNames>${ranges.join('')}</definedNames>`,
      BOOK_FILE,
      'workbook',
    );
  return { files: { transform: { [SHEET_FILE]: { transform: addFilter }, [BOOK_FILE]: { transform: addRanges } } } };
}

/** LibreOffice does not fit a row to wrapped text by itself. */
function cellsOf(row: Sheet['rows'][number], widths: number[]) {
  const linesOf = (value = '', width = 1) =>
    value.split('\n').reduce((total, line) => total + Math.ceil((line.length + 1) / width), 0);
  const height =
    LINE_HEIGHT *
    Math.min(MOST_LINES, Math.max(...row.map((value, index) => linesOf(value?.toString(), widths[index]))));
  return row.map((value) =>
    value === undefined ? null : { value, height, wrap: true, alignVertical: 'top' as const },
  );
}

/** Text is written as strings, which no spreadsheet takes for a formula. */
export function renderXlsx(report: Report): Promise<Uint8Array> {
  const sheets = workbookSheets(report);
  const written = sheets.map(({ name, columns, rows }) => ({
    sheet: name,
    stickyRowsCount: 1,
    stickyColumnsCount: 1,
    columns: Object.values(columns).map((width) => ({ width })),
    data: [
      Object.keys(columns).map((value) => ({ value, fontWeight: 'bold' as const, backgroundColor: '#e8ebf0' })),
      ...rows.map((row) => cellsOf(row, Object.values(columns))),
    ],
  }));
  return writeExcelFile(written, { fontFamily: 'Calibri', fontSize: 11, features: [filtersOn(sheets)] }).toBuffer();
}
