import type { RequirementLook } from './appearance.ts';
import type { Row } from './requirement-index.ts';
import { compareNames } from './navigation.ts';

const WORST_FIRST: RequirementLook[] = ['failing', 'gap', 'partial', 'signed', 'pass', 'excluded'];

const share = ({ checks: [passed, all] }: Row) => (all ? passed / all : -1);

/** Rows come worst first, which is the order by status, and the order within ties. */
const ORDERS = new Map<string, (a: Row, b: Row) => number>([
  ['id', (a, b) => compareNames(a.id, b.id)],
  ['reason', (a, b) => Number(!a.reason) - Number(!b.reason) || compareNames(a.reason, b.reason)],
  ['checks', (a, b) => share(a) - share(b) || a.checks[1] - b.checks[1]],
  ['owner', (a, b) => Number(!a.owner) - Number(!b.owner) || compareNames(a.owner ?? '', b.owner ?? '')],
]);

function orderOf(column: string, byTarget: boolean) {
  const index = /^target-(\d+)$/.exec(column)?.[1];
  const rank = (row: Row) => WORST_FIRST.indexOf((row.targets?.[Number(index)] ?? row).look);
  return ORDERS.get(column) ?? (index || byTarget ? (a: Row, b: Row) => rank(a) - rank(b) : undefined);
}

export function sortOf(query: URLSearchParams): { column: string; descending: boolean } {
  const sort = query.get('sort') || 'status';
  return { column: sort.replace(/^-/, ''), descending: sort.startsWith('-') };
}

/** The values of `status`, in the order of their buttons. */
const STATUS_FILTERS = new Map<string, (row: Row) => unknown>([
  ['', () => true],
  ['pass', ({ look }) => look === 'pass' || look === 'signed'],
  ['partial', ({ look }) => look === 'partial'],
  ['gap', ({ look }) => look === 'gap' || look === 'failing'],
  ['failing', ({ look }) => look === 'failing'],
  ['waived', ({ waived }) => waived],
  ['signed', ({ look }) => look === 'signed'],
  ['applicable', ({ look }) => look !== 'excluded'],
  ['excluded', ({ look }) => look === 'excluded'],
]);

const FILTERS: Record<string, (row: Row, value: string) => unknown> = {
  document: ({ document }, value) => document === value,
  tag: ({ tags }, value) => tags?.includes(value),
  owner: ({ owner }, value) => owner === value,
  standard: ({ standard }, value) => standard === value,
  level: ({ level = 'must' }, value) => level === value,
  target: ({ targets }, value) => targets?.some(({ name }) => name === value),
  differ: ({ targets }) => targets?.some(({ look }) => look !== targets[0]?.look),
  q({ id, title, start, reason, owner, tags, was }, value) {
    const text = [id, title, start, reason, owner, tags, was].join(' ').toLowerCase();
    return value
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word));
  },
};

/** What passes every filter but `status`. With a target, a row's status and reason are those on that target. */
function candidatesFor(query: URLSearchParams, rows: Row[]): Row[] {
  const target = query.get('target');
  let found = target ? rows.map((row) => ({ ...row, ...row.targets?.find(({ name }) => name === target) })) : rows;
  for (const [name, holds] of Object.entries(FILTERS)) {
    const value = query.get(name);
    if (value) found = found.filter((row) => holds(row, value));
  }
  return found;
}

/** How many rows each value of `status` would leave. */
export function countsOf(query: URLSearchParams, rows: Row[]): Map<string, number> {
  const candidates = candidatesFor(query, rows);
  return new Map([...STATUS_FILTERS].map(([status, holds]) => [status, candidates.filter(holds).length]));
}

const wholeCounts = new WeakMap<Row[], Map<string, number>>();

/** With no filter, which is how each page of the matrix is built. */
export function wholeCountsOf(rows: Row[]): Map<string, number> {
  const counts = wholeCounts.get(rows) ?? countsOf(new URLSearchParams(), rows);
  wholeCounts.set(rows, counts);
  return counts;
}

export function rowsFor(query: URLSearchParams, rows: Row[]): Row[] {
  const found = candidatesFor(query, rows).filter(STATUS_FILTERS.get(query.get('status') ?? '') ?? (() => false));
  const { column, descending } = sortOf(query);
  const order = orderOf(column, query.has('target'));
  if (order) found.sort(order);
  return descending ? found.reverse() : found;
}
