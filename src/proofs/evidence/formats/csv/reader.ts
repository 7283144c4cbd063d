import { refuseEmpty } from '../../empty/empty-evidence.ts';
import type { Reading } from '../../reading.ts';
import { linesOfList } from '../lines.ts';
import { namingCauses } from '../parsers.ts';
import { lacksColumn, parseTable, refuseDoubtful } from './rows.ts';

/** What `await`, `JSON.stringify`, the matchers and their printer ask any object for. */
const PROBES = /^(then|toJSON|asymmetricMatch|nodeType|tagName|hasAttribute|inspect|_isMockFunction|(\$\$|@@).*)$/;

/** A prototype for rows. It is asked only for what a row lacks, so reading a column costs nothing more. */
const refusing = (columns: string[], refuse: (name: string) => never): object =>
  new Proxy(
    {},
    {
      get(plain, key, row) {
        const isColumn = typeof key === 'string' && !(key in plain) && !PROBES.test(key);
        return isColumn && !columns.includes(key) ? refuse(key) : Reflect.get(plain, key, row);
      },
    },
  );

export async function csv(reading: Reading, name: string): Promise<unknown> {
  const { session, files, options } = reading;
  const file = await files.one(name);
  const label = files.store.label(file);
  const { text } = await files.text(file);
  const table = reading.parseText(file, text, () => namingCauses(text, () => parseTable(text, options)));
  const { columns, rows, lines, headerLine } = table;
  // The terminal may show a skipped row beside one that failed.
  reading.keepSecretsIn(file, [rows, table.skipped]);
  // A failed export's message reads as a header with no rows.
  const isExpected = options.columns?.every((column) => columns.includes(column));
  if (rows.length === 0 && !isExpected) refuseEmpty(session, `rows in ${label}`, options);
  files.parsing(file, () => refuseDoubtful(table, options));

  session.parsedFrom?.(rows, { file: label, size: lines.length, lines: () => linesOfList(lines, headerLine) });
  const value = await reading.deliver(label, rows);
  const prototype = refusing(columns, (column) =>
    session.stopError(`${label} ${lacksColumn(column, columns)}`, { file: label, line: headerLine }),
  );
  for (const row of Array.isArray(value) ? value : []) if (row instanceof Object) Object.setPrototypeOf(row, prototype);
  return value;
}
