import type { RequirementLook } from './appearance.ts';
import type { Cell } from './matrix-cells.ts';
import { compareNames } from './navigation.ts';
import type { RequirementIndex, Row } from './requirement-index.ts';

const WORST_FIRST: RequirementLook[] = ['failing', 'gap', 'partial', 'signed', 'pass', 'excluded'];
/** Laying out cells is what takes a browser's time. */
const MOST_CELLS = 5_000;
const FEWEST_ROWS = 25;

export const rowsThatFit = (most: number, targets: number): number =>
  Math.min(most, Math.max(FEWEST_ROWS, Math.floor(MOST_CELLS / targets)));

const fraction = ([held, all]: [number, number] = [1, 1]) => (all ? held / all : -1);
const worstFirst = (a: Cell, b: Cell) =>
  WORST_FIRST.indexOf(a.look) - WORST_FIRST.indexOf(b.look) || fraction(a.subjects) - fraction(b.subjects);

export const cellOn = (row: Row, target: number): Cell => row.cells?.[row.on?.[target] ?? -1] ?? row;

/** Rows come worst first, which is the order by status, and the order within ties. */
const ORDERS = new Map<string, (a: Row, b: Row) => number>([
  ['id', (a, b) => compareNames(a.id, b.id)],
  ['reason', (a, b) => Number(!a.reason) - Number(!b.reason) || compareNames(a.reason, b.reason)],
  ['checks', (a, b) => fraction(a.checks) - fraction(b.checks) || a.checks[1] - b.checks[1]],
  [
    'owner',
    (a, b) => Number(!a.people?.[0]) - Number(!b.people?.[0]) || compareNames(a.people?.[0] ?? '', b.people?.[0] ?? ''),
  ],
]);

function orderOf(column: string, rows: Row[]) {
  const index = /^target-(\d+)$/.exec(column)?.[1];
  if (index) return (a: Row, b: Row) => worstFirst(cellOn(a, Number(index)), cellOn(b, Number(index)));
  const byLook = (a: Row, b: Row) => WORST_FIRST.indexOf(a.look) - WORST_FIRST.indexOf(b.look);
  return ORDERS.get(column) ?? (rows.some(({ shown }) => shown) ? byLook : undefined);
}

export function sortOf(query: URLSearchParams): { column: string; descending: boolean } {
  const sort = query.get('sort') || 'status';
  return { column: sort.replace(/^-/, ''), descending: sort.startsWith('-') };
}

const hasWaiver = ({ waived, mark }: Cell) => waived || mark === 'waived there';

/** The values of `status`, in the order of their buttons. */
const STATUS_FILTERS = new Map<string, (row: Row) => unknown>([
  ['', () => true],
  ['pass', ({ look }) => look === 'pass' || look === 'signed'],
  ['partial', ({ look }) => look === 'partial'],
  ['gap', ({ look }) => look === 'gap' || look === 'failing'],
  ['failing', ({ look }) => look === 'failing'],
  ['waived', (row) => (row.shown ?? row.cells ?? [row]).some(hasWaiver)],
  ['signed', ({ look }) => look === 'signed'],
  ['applicable', ({ look }) => look !== 'excluded'],
  ['excluded', ({ look }) => look === 'excluded'],
]);

const FILTERS: Record<string, (row: Row, value: string) => unknown> = {
  document: ({ document }, value) => document === value,
  standard: ({ standard }, value) => standard === value,
  level: ({ level = 'must' }, value) => level === value,
  differ: ({ cells, shown = cells }) => shown?.some(({ look }) => look !== shown[0]?.look),
  q({ id, title, start, reason, people, tags, was, cells, shown = cells }, value) {
    const reasons = shown?.map((cell) => cell.reason);
    const text = [id, title, start, reason, reasons, people, tags, was].join(' ').toLowerCase();
    return value
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.includes(word));
  },
};

/** The places of the targets that the query is about, where it names one or a decision does. */
export function columnsFor(query: URLSearchParams, { targets = [], decisions }: RequirementIndex): number[] {
  const only = query.get('target');
  const decided = decisions?.find(({ id }) => id === query.get('decision'))?.targets;
  return targets.flatMap(([name], at) => ((!only || name === only) && (decided?.includes(name) ?? true) ? at : []));
}

const isShort = ({ look }: Cell) => look === 'failing' || look === 'gap' || look === 'partial';

/** What a row shows of its cells. Where some fall short, it names only the people who have to act. */
export function attributesOf(cells: Cell[]): Pick<Cell, 'people' | 'tags'> {
  const open = cells.filter((cell) => isShort(cell) && cell.people);
  return {
    people: [...new Set((cells.some(isShort) ? open : cells).flatMap(({ people = [] }) => people))],
    tags: [...new Set(cells.flatMap(({ tags = [] }) => tags))],
  };
}

/** The row as these of its targets alone see it. */
function seenIn(row: Row, cells: Cell[]): Row {
  const [worst] = cells.toSorted(worstFirst) as [Cell];
  const { look, reason } = worst;
  const sum = (at: 0 | 1) => cells.reduce((total, { checks }) => total + checks[at], 0);
  return {
    ...row,
    ...{ look, reason, checks: [sum(0), sum(1)], shown: cells },
    ...attributesOf(cells),
    waived: (worst.waived && cells.filter(isShort).every(({ waived }) => waived)) || undefined,
  };
}

/** What passes every filter but `status`. An owner or a tag may hold for some targets only, and then those speak for the row. */
export function candidatesFor(query: URLSearchParams, index: RequirementIndex): Row[] {
  const { rows, targets = [], decisions } = index;
  const [owner, tag, decision] = ['owner', 'tag', 'decision'].map((name) => query.get(name));
  const isWanted = ({ people, tags }: Cell) => (!owner || people?.includes(owner)) && (!tag || tags?.includes(tag));
  const columns = columnsFor(query, index);
  const runs = decisions?.find(({ id }) => id === decision)?.runs ?? [];
  let found = (decision ? runs.flatMap((run) => rows.slice(...run)) : rows).flatMap((row) => {
    if (targets.length === 0) return isWanted(row) && !query.get('target') ? row : [];
    const cells = columns.map((at) => cellOn(row, at)).filter(isWanted);
    return cells.length === 0 ? [] : cells.length === targets.length ? row : seenIn(row, cells);
  });
  for (const [name, holds] of Object.entries(FILTERS)) {
    const value = query.get(name);
    if (value) found = found.filter((row) => holds(row, value));
  }
  return found;
}

/** How many rows each value of `status` would leave. */
export const countsIn = (rows: Row[]) =>
  new Map([...STATUS_FILTERS].map(([status, holds]) => [status, rows.filter(holds).length]));

export function rowsFor(query: URLSearchParams, candidates: Row[]): Row[] {
  const found = candidates.filter(STATUS_FILTERS.get(query.get('status') ?? '') ?? (() => false));
  const { column, descending } = sortOf(query);
  const order = orderOf(column, found);
  if (order) found.sort(order);
  return descending ? found.reverse() : found;
}
