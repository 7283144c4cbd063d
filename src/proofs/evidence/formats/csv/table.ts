import Papa from 'papaparse';
import { LIMITS } from '../../limits.ts';
import { lineCounter, Malformed, overLimit } from '../malformed.ts';
import { tooManyValues } from '../../plain-data.ts';

export const SEPARATORS = [',', ';', '\t', '|'];

/** One row as it is written, which may span lines. */
export interface Cells {
  fields: string[];
  line: number;
}

/** A file's text from some line on. The lines above are blank, so that the others keep their numbers. */
export interface Sheet {
  text: string;
  /** What a first line such as `sep=;` states. */
  separator: string | undefined;
}

export const isBlank = (field: string): boolean => !field.trim();

export function sheetOf(source: string, firstLine = 1): Sheet {
  if (source.length > LIMITS.tableBytes) throw overLimit(LIMITS.tableBytes, 'bytes');
  // Each of several joined exports may start with a byte-order mark.
  const whole = source.replace(/\r\n?/g, '\n').replaceAll('\n\uFEFF', '\n');
  const [statement = '', separator] = /^"?sep=(.)"?[,;\t]*(?=\n|$)/i.exec(whole) ?? [];
  const text = whole.slice(statement.length);
  const above = text.split('\n', firstLine - 1);
  const start = above.reduce((length, line) => length + line.length + 1, 0);
  return { text: '\n'.repeat(above.length) + text.slice(start), separator };
}

/** Only a separator that parts the header can be the file's. Among several, the rows decide. */
function separatorOf(text: string): string {
  const header = text.replace(/^[\s,;|]*\n/, '');
  const fieldsBy = (delimiter: string) => Papa.parse<string[]>(header, { delimiter, preview: 1, fastMode: false });
  const candidates = SEPARATORS.filter((one) => fieldsBy(one).data.some((fields) => fields.length > 1));
  if (candidates.length < 2) return candidates[0] ?? ',';
  const { meta, errors } = Papa.parse(header, { delimitersToGuess: candidates, preview: 10, skipEmptyLines: true });
  if (!errors.some(({ type }) => type === 'Delimiter')) return meta.delimiter;
  throw new Malformed('does not show which separator it uses. Add a first line such as sep=;', 1);
}

/** Calls `visit` for each row that is not blank. */
export function eachRow({ text, separator }: Sheet, visit: (row: Cells) => void): void {
  const lineOf = lineCounter(text);
  let start = 0;
  let values = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator ?? separatorOf(text),
    newline: '\n',
    fastMode: false,
    step({ data: fields, errors, meta }) {
      const line = lineOf(start);
      const written = text.slice(start, meta.cursor);
      start = meta.cursor;
      if (errors.length > 0) throw new Malformed('is not valid CSV: a quote is stray or not closed.', line);
      if (fields.every(isBlank)) return;
      if (fields.some((field) => /^\s+"/.test(field) && written.includes(field) && !written.includes(`"${field}`))) {
        const cause = 'has a space before a quoted value, which makes the quotes a part of it. Remove the space.';
        throw new Malformed(cause, line);
      }
      if ((values += fields.length + 1) > LIMITS.values) throw tooManyValues();
      visit({ fields, line });
    },
  });
}

export const rowOf = (columns: string[], fields: string[]): Record<string, string> =>
  Object.fromEntries(columns.flatMap((name, at) => (name ? [[name, fields[at] ?? '']] : [])));

/** Rows by the names in the first, with nothing asked about their shape. This is enough to find secrets. */
export function parse(source: string): Record<string, string>[] {
  const rows: Record<string, string>[] = [];
  let columns: string[] | undefined;
  eachRow(sheetOf(source), ({ fields }) => {
    const values = fields.map((field) => field.trim());
    if (columns) rows.push(rowOf(columns, values));
    else columns = values;
  });
  return rows;
}
