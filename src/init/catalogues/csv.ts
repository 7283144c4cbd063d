import path from 'node:path';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { type Cells, eachRow, isBlank, SEPARATORS, sheetOf } from '../../proofs/evidence/formats/csv/table.ts';
import { Malformed } from '../../proofs/evidence/formats/malformed.ts';
import { asTag, badCatalogue, type Catalogue, type CataloguePage, type Entry } from './catalogue.ts';
import { GET_IT_AGAIN, isWithdrawn } from './catalogue.ts';
import { type Columns, columnsOf, isHeader } from './csv-columns.ts';
import { note, plainProse, words } from './prose.ts';

/** How far down a header is looked for, below a sheet's title. */
const LINES_ABOVE_HEADER = 10;
const NO = /^(?:[-–—×✕✖✗✘❌☐]|no|false|n\/a)?$/iu;
const YES = /^(?:[x✓✔☑✅]\uFE0F?|yes|true)$/iu;

function rowsOf(file: string, text: string, settings: string[]): Cells[] {
  const rows: Cells[] = [];
  try {
    const { text: sheet, separator } = sheetOf(text);
    const lines = sheet.split('\n', LINES_ABOVE_HEADER);
    const headerBy = (sign: string) =>
      lines.findIndex((line) =>
        isHeader(
          line.split(sign).map((cell) => cell.replaceAll('"', '')),
          settings,
        ),
      );
    const fitting = separator ?? SEPARATORS.find((sign) => headerBy(sign) >= 0);
    const firstLine = fitting === undefined ? 1 : Math.max(0, headerBy(fitting)) + 1;
    eachRow({ ...sheetOf(text, firstLine), separator: fitting }, (row) => rows.push(row));
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    throw badCatalogue(`${file} ${error.message}`, GET_IT_AGAIN, { file, line: error.line });
  }
  // DOORS Next describes its own export below the table.
  const end = rows.findIndex(({ fields: [first, ...rest] }) => first === 'METADATA' && rest.every(isBlank));
  return end < 0 ? rows : rows.slice(0, end);
}

/** Excel leaves out a row's last empty cells, but it ends every row with a line end. */
function refuseRagged(file: string, text: string, header: string[], rows: Cells[]): void {
  const wide = rows.find(({ fields }) => !fields.slice(header.length).every(isBlank));
  if (wide) {
    const hint = 'Put a text that holds the separator in double quotes.';
    throw badCatalogue('This row has more cells than the header.', hint, { file, line: wide.line });
  }
  const last = rows.at(-1);
  if (last && last.fields.length < header.length && !/[\r\n]$/.test(text)) {
    const message = `The last row stops after ${last.fields.length} of ${header.length} cells.`;
    throw badCatalogue(message, GET_IT_AGAIN, { file, line: last.line });
  }
}

/** `1` under Level is `level-1`, and a tick under L1 is `l1`. */
function tagsOf(column: string, cell: string): string[] {
  if (NO.test(cell)) return [];
  if (YES.test(cell)) return [asTag(column)];
  const prefix = /^(?:tag|label)s?$/i.test(column) ? '' : `${asTag(column)}-`;
  const values = cell
    .replace(/^(\d+)[.,]0+$/, '$1')
    .split(/[,;\n]/)
    .map(asTag);
  return values.filter(Boolean).map((value) => (value.startsWith(prefix) ? value : prefix + value));
}

interface Table {
  file: string;
  header: string[];
  columns: Columns;
  warnings: Diagnostic[];
}

function entriesOf({ fields, line }: Cells, { file, header, columns, warnings }: Table): Entry[] {
  const cell = (at: number | undefined) => (at === undefined ? '' : (fields[at] ?? '').trim());
  const id = cell(columns.id);
  const text = cell(columns.text);
  const title = cell(columns.title) || cell(columns.heading);
  const type = cell(columns.type);
  const filled = fields.filter((field) => !isBlank(field));
  // A sheet often has a row with nothing but the name of a chapter, in any of its first columns.
  const isName = filled.length === 1 && (!id || /\s/.test(id));
  const notesOn = (...places: (number | undefined)[]) =>
    places.flatMap((at) => note(header[at ?? -1] || 'Note', plainProse(cell(at))));
  // Whatever else a row holds is shown too, also where the row is no requirement.
  const notesBeside = (shown: string) =>
    notesOn(...[columns.heading, columns.title, ...columns.others].filter((at) => cell(at) !== shown));
  if (/^heading$/i.test(type) || (!text && (cell(columns.heading) || isName))) {
    const name = text || title || (filled[0] ?? '').trim();
    return [
      { kind: 'heading', id, title: [words(name)], depth: 2 },
      { kind: 'prose', content: notesBeside(name) },
    ];
  }
  if (/^(?:information|comment|note)$/i.test(type)) {
    return [{ kind: 'prose', content: [...plainProse(text), ...notesBeside(text)] }];
  }
  if (!id) throw badCatalogue('This row has no ID.', 'Give it one, or delete the row.', { file, line });
  const withdrawn = [cell(columns.status)].find(isWithdrawn);
  if (!text && !title && !withdrawn) {
    const hint = 'If it holds a picture or a table, write its demand in words.';
    warnings.push(
      warning('not-imported', `The row of ${id} has no text, so it is not a requirement.`, hint, { file, line }),
    );
    return [];
  }
  return [
    {
      kind: 'control',
      id,
      title: title ? [words(title)] : [],
      statement: plainProse(text),
      withdrawn,
      parents: cell(columns.parent)
        .split(/[,;\n]/)
        .map((parent) => parent.trim())
        .filter(Boolean),
      tags: columns.tags.flatMap((at) => tagsOf(header[at] ?? '', cell(at))),
      place: () => ({ file, line }),
    },
    { kind: 'prose', content: [...notesOn(columns.status, columns.type), ...notesBeside(title)] },
  ];
}

/** A row is a requirement, and each value of the group's column is a page. `settings` are those of `--column`. */
export function readCsv(file: string, text: string, settings: string[]): Catalogue {
  const [first, ...rows] = rowsOf(file, text, settings);
  if (!first) throw badCatalogue(`${file} is empty.`, GET_IT_AGAIN, { file });
  const header = first.fields.map((name) => name.trim());
  const cells = rows.map(({ fields }) => fields);
  const columns = columnsOf(header, cells, settings, { file, line: first.line });
  const table: Table = { file, header, columns, warnings: [] };
  refuseRagged(file, text, header, rows);

  const pages = new Map<string, CataloguePage>();
  const openSections = new Map<string, string>();
  let name = 'Requirements';
  for (const row of rows) {
    // A merged cell has its value in the first of its rows only.
    name = row.fields[table.columns.group ?? -1]?.trim().normalize('NFC') || name;
    const page = pages.get(name) ?? { name, title: [words(name)], entries: [] };
    const section = row.fields[table.columns.section ?? -1]?.trim();
    if (section && section !== openSections.get(name)) {
      page.entries.push({ kind: 'heading', title: [words(section)], depth: 2 });
      openSections.set(name, section);
    }
    page.entries.push(...entriesOf(row, table));
    pages.set(name, page);
  }
  const title = [words(path.parse(file).name)];
  return { format: 'CSV', title, pages: [...pages.values()], warnings: table.warnings };
}
