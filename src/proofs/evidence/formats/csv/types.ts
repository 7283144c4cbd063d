import type { EmptyOptions } from '../../empty/empty-evidence.ts';
import type { ReadOptions } from '../../readers.ts';

export interface CsvOptions extends ReadOptions, EmptyOptions {
  /** Names that the header must have. With them a file may have no rows. With `header: false` they name the columns. */
  columns?: string[];
  /** The line that holds the header, or `false` if there is none. Without `columns` the names are then `1`, `2` and so on. */
  header?: number | false;
  /** Picks the rows that are no data, such as totals or units. `false` says that every row is data. */
  skip?: ((row: Record<string, string>) => boolean) | false;
  /** `false` keeps the white space around values. */
  trim?: boolean;
}
