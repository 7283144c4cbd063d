import type { Literals } from '../../../model/survey.ts';
import type { Mutation } from '../../../model/worker-protocol.ts';
import { isContainer } from './mutate.ts';

export type ValueChange = Pick<Mutation, 'kind' | 'to'>;

const MOST_ARGUMENTS = 3;
const LONGEST_RESIZED = 1000;
const DAY = 86_400_000;
const ISO_DATE = /^\d{4}-\d\d-\d\d/;
/** Such as `512Mi`, `TLSv1.2` and a number in a CSV. */
const AMOUNT = /^(\D{0,6}?)(-?\d+(?:\.\d+)?)(\D{0,4})$/;

const altered = (value: unknown, others: unknown[]): ValueChange[] =>
  [...new Set(others)].filter((to) => to !== value).map((to) => ({ kind: 'alter', to }));

const lastOf = (type: string, given: unknown[]) => given.filter((one) => typeof one === type).slice(-MOST_ARGUMENTS);

/** `given` are the values that matchers got; only one of them can trip `not.toBe('open')`. */
export function changesFor(value: unknown, given: unknown[]): ValueChange[] {
  if (typeof value === 'boolean') return [{ kind: 'flip', to: !value }];
  if (typeof value === 'number') return altered(value, [value + 1, -1e15, 1e15, ...lastOf('number', given)]);
  if (typeof value === 'bigint') return altered(value, [0, -1e300, 1e300]);
  if (typeof value === 'string') return altered(value, ['~altered~', '', ...lastOf('string', given)]);
  if (Array.isArray(value)) {
    // A null item trips an assertion that the list is empty, but only crashes a loop that never ran before.
    const fills = [null, ...lastOf('string', given)].map((item): ValueChange => ({ kind: 'fill', to: item }));
    return value.length === 0 ? fills : [{ kind: 'empty', to: [] }, ...fills.slice(1)];
  }
  if (isContainer(value))
    return Object.keys(value).length === 0 ? [{ kind: 'fill', to: { altered: true } }] : [{ kind: 'empty', to: {} }];
  return altered(value, ['~altered~']);
}

/** Each number, and those one step to either side in its last decimal place. */
const around = (numbers: number[]): number[] =>
  numbers.flatMap((number) => {
    const decimals = Math.min(String(number).split('.')[1]?.length ?? 0, 10);
    return [-1, 1, 0].map((steps) => Number((number + steps / 10 ** decimals).toFixed(decimals)));
  });

function textsLike(value: string, { numbers, texts }: Literals): string[] {
  if (ISO_DATE.test(value)) {
    const ages = numbers.filter((days) => days >= 0 && days < 10_000).flatMap((days) => [days + 1, -days - 1]);
    return ages.map((days) => new Date(Date.now() - days * DAY).toISOString().slice(0, value.length > 10 ? 24 : 10));
  }
  const [, before, amount, after] = AMOUNT.exec(value) ?? [];
  return [...texts, ...(amount === undefined ? [] : around(numbers).map((number) => `${before}${number}${after}`))];
}

/** The changes that a check's own numbers and texts suggest. They find where two versions of it draw the line. */
export function changesFrom(literals: Literals, value: unknown): ValueChange[] {
  const { numbers, texts } = literals;
  if (typeof value === 'number') return altered(value, around(numbers));
  if (typeof value === 'string') return altered(value, textsLike(value, literals));
  if (Array.isArray(value)) return [...texts, ...numbers].map((to) => ({ kind: 'fill', to }));
  return isContainer(value) ? [{ kind: 'fill', to: { other: '~altered~' } }] : [];
}

export function resizingsFrom({ numbers, hasLengths }: Literals, value: unknown): ValueChange[] {
  if (!hasLengths || !(typeof value === 'string' || (Array.isArray(value) && value.length > 0))) return [];
  const lengths = new Set(around(numbers).filter((one) => Number.isInteger(one) && one > 0 && one <= LONGEST_RESIZED));
  return [...lengths].map((to) => ({ kind: 'resize', to }));
}

/** What to try for a key that the check asked for in vain. A mapping or a list leads on to the keys inside it. */
export const additionsFrom = ({ numbers, texts }: Literals, given: unknown[]): ValueChange[] =>
  [...new Set([true, false, {}, [{}], ...lastOf('string', given), ...texts, ...around(numbers)])].map((to) => ({
    kind: 'add',
    to,
  }));
