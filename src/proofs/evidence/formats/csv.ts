import Papa from 'papaparse';
import { LIMITS } from '../limits.ts';
import { lineCounter, Malformed, overLimit } from './malformed.ts';
import { tooManyValues } from './plain-data.ts';

const SEPARATORS = [',', ';', '\t', '|'];

const isBlank = (field: string) => !field.trim();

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

function unpadded(fields: string[], line: number): string[] {
  if (!fields.some((field) => /^ +"/.test(field))) return fields.map((field) => field.trim());
  throw new Malformed(
    'has a space before a quoted value, which makes the quotes a part of it. Remove the space.',
    line,
  );
}

function columnsOf(columns: string[], line: number): string[] {
  const named = columns.filter(Boolean);
  if (new Set(named).size < named.length) throw new Malformed('has two columns with one name. Rename one.', line);
  return columns;
}

/** Rows by the names in the header. A row that would shift or lose a value is refused. */
export function parse(source: string): Record<string, string>[] {
  if (source.length > LIMITS.tableBytes) throw overLimit(LIMITS.tableBytes, 'bytes');
  const whole = source.replace(/\r\n?/g, '\n');
  const [statement = '', stated] = /^"?sep=(.)"?[,;\t]*(?=\n|$)/i.exec(whole) ?? [];
  const text = whole.slice(statement.length);
  const lineOf = lineCounter(text);
  const rows: Record<string, string>[] = [];
  let columns: string[] | undefined;
  let [start, isPadded] = [0, false];

  function add(fields: string[], header: string[], line: number): void {
    if (fields.length <= header.findLastIndex(Boolean)) {
      throw new Malformed('has a row with fewer fields than its header has columns.', line);
    }
    if (fields.some((field, at) => !header[at] && !isBlank(field))) {
      const causes = 'Name the column, quote the value that holds a separator, or remove what is above the header.';
      throw new Malformed(`has a value under no column's name. ${causes}`, line);
    }
    if ((rows.length + 1) * (header.length + 1) > LIMITS.values) throw tooManyValues();
    rows.push(Object.fromEntries(header.flatMap((name, at) => (name ? [[name, fields[at] as string]] : []))));
  }

  Papa.parse<string[]>(text, {
    delimiter: stated ?? separatorOf(text),
    newline: '\n',
    fastMode: false,
    step({ data: fields, errors, meta }) {
      const line = lineOf(start);
      start = meta.cursor;
      if (errors.length > 0) throw new Malformed('is not valid CSV: a quote is stray or not closed.', line);
      if (fields.every(isBlank)) return;
      if (columns) return add(isPadded ? unpadded(fields, line) : fields, columns, line);
      columns = columnsOf(unpadded(fields, line), line);
      // A header with spaces beside its separators shows that they are layout, in the rows too.
      isPadded = fields.some((field) => /^ +\S/.test(field));
    },
  });
  if (!columns) throw new Malformed('has no header.', 1);
  return rows;
}
