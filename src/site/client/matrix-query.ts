import type { Row } from '../requirement-index.ts';

export const { compare } = new Intl.Collator('en', { numeric: true });

const share = ({ checks: [passed, all] }: Row) => (all ? passed / all : -1);

/** Rows come worst first, which is the order by status, and the order within ties. */
const ORDERS = new Map<string, (a: Row, b: Row) => number>([
  ['id', (a, b) => compare(a.id, b.id)],
  ['reason', (a, b) => Number(!a.reason) - Number(!b.reason) || compare(a.reason, b.reason)],
  ['checks', (a, b) => share(a) - share(b) || a.checks[1] - b.checks[1]],
  ['owner', (a, b) => Number(!a.owner) - Number(!b.owner) || compare(a.owner ?? '', b.owner ?? '')],
]);

export function sortOf(query: URLSearchParams): { column: string; descending: boolean } {
  const sort = query.get('sort') || 'status';
  return { column: sort.replace(/^-/, ''), descending: sort.startsWith('-') };
}

const hasStatus = ({ look, waived }: Row, status: string) =>
  look === status || (status === 'gap' && look === 'failing') || (status === 'waived' && waived);

export function rowsFor(query: URLSearchParams, rows: Row[]): Row[] {
  const [status, document, tag, owner] = ['status', 'document', 'tag', 'owner'].map((name) => query.get(name));
  const words = query.get('q')?.toLowerCase().match(/\S+/g) ?? [];
  const hasWords = (row: Row) => {
    const text = [row.id, row.title, row.reason, row.owner, row.tags, row.was].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const found = rows.filter(
    (row) =>
      (!status || hasStatus(row, status)) &&
      (!document || row.document === document) &&
      (!tag || row.tags?.includes(tag)) &&
      (!owner || row.owner === owner) &&
      (words.length === 0 || hasWords(row)),
  );
  const { column, descending } = sortOf(query);
  const order = ORDERS.get(column);
  if (order) found.sort(order);
  return descending ? found.reverse() : found;
}
