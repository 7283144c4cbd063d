import { groupBy } from '../../../model/group-by.ts';
import type { Demand } from '../../../model/survey.ts';

type Range = [least: number, most: number];

const BOUNDS: [RegExp, (limit: number) => Range][] = [
  [/^(toBeLessThan|not\.toBeGreaterThanOrEqual|exclusiveMaximum)$/, (limit) => [-Infinity, justBeside(limit, -1)]],
  [/^(toBeLessThanOrEqual|not\.toBeGreaterThan|maximum)$/, (limit) => [-Infinity, limit]],
  [/^(toBeGreaterThan|not\.toBeLessThanOrEqual|exclusiveMinimum)$/, (limit) => [justBeside(limit, 1), Infinity]],
  [/^(toBeGreaterThanOrEqual|not\.toBeLessThan|minimum)$/, (limit) => [limit, Infinity]],
  [/^(toBe|toEqual|toStrictEqual|const)$/, (limit) => [limit, limit]],
];

const justBeside = (limit: number, side: number) => limit + side * Math.max(Math.abs(limit), 1) * 1e-12;

/** The numbers that a demand lets through, and what they measure. */
function rangeOf({ name, expected }: Demand): { measure: string; range: Range } | undefined {
  const limit = expected.trim() ? Number(expected) : NaN;
  if (Number.isNaN(limit)) return undefined;
  const [, side, measure] = /^(min|max)([A-Z]\w+)$/.exec(name) ?? [];
  if (measure) return { measure, range: side === 'min' ? [limit, Infinity] : [-Infinity, limit] };
  const range = BOUNDS.find(([pattern]) => pattern.test(name))?.[1](limit);
  return range && { measure: 'value', range };
}

const isEquality = (name: string) => /^(toBe|toEqual|toStrictEqual)$/.test(name);

function isSame(old: Demand, heir: Demand): boolean {
  const isPlainValue = !/^[[{]/.test(old.expected);
  const isAlike = old.name === heir.name || (isPlainValue && isEquality(old.name) && isEquality(heir.name));
  return old.kind === heir.kind && isAlike && old.expected === heir.expected;
}

/** Whether `heir` lets through less than `old`: a tighter number, fewer choices, or a longer text to find. */
function isTighter(old: Demand, heir: Demand): boolean {
  if (old.kind !== heir.kind) return false;
  if (old.name === 'enum' && heir.name === 'enum') {
    const choices = ({ expected }: Demand) => expected.slice(1, -1).split(',');
    return choices(heir).every((choice) => choices(old).includes(choice));
  }
  if (old.name === 'toContain' && heir.name === 'toContain') {
    return old.kind === 'pattern' && heir.expected.includes(old.expected.slice(1, -1));
  }
  const wide = rangeOf(old);
  const narrow = rangeOf(heir);
  if (!wide || !narrow || wide.measure !== narrow.measure) return false;
  return narrow.range[0] >= wide.range[0] && narrow.range[1] <= wide.range[1];
}

/** Whether `heir` is the same comparison with a wider limit. Trials may not reach a computed number, so none excuses that. */
export const isWider = (old: Demand, heir: Demand): boolean =>
  heir.count > 0 && !!rangeOf(old) && !isEquality(old.name) && !isSame(old, heir) && isTighter(heir, old);

/**
 * Takes from `pool` what answers each of the old demands, and gives those that are left unanswered.
 * An assertion must be made as often as before, and as many mappings be closed. For the rest, once is enough.
 */
export function takeFrom(pool: Demand[], old: Demand[]): Demand[] {
  let left = old.map((demand) => ({ ...demand }));
  const byExpected = groupBy(pool, ({ expected }) => expected);
  for (const answers of [isSame, isTighter]) {
    for (const demand of left) {
      for (const heir of answers === isSame ? (byExpected.get(demand.expected) ?? []) : pool) {
        if (demand.count === 0) break;
        const isCounted = demand.kind === 'assertion' || demand.name === 'additionalProperties';
        if ((isCounted && heir.count === 0) || !answers(demand, heir)) continue;
        const taken = isCounted ? Math.min(demand.count, heir.count) : demand.count;
        demand.count -= taken;
        heir.count = isCounted ? heir.count - taken : 0;
      }
    }
    left = left.filter(({ count }) => count > 0);
  }
  return left;
}

export function describeDemand({ kind, name, expected }: Demand): string {
  if (kind === 'schema') return `"${name}": ${expected} in its schema`;
  if (kind === 'program')
    return name === 'page' ? `the page ${expected}` : `the command ${name} ${expected && `with ${expected}`}`.trim();
  return name ? `${name}(${expected})` : `the pattern ${expected}`;
}
