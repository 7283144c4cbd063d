import type { Acceptance } from '../../model/baseline.ts';
import { type Case, isPartial, type Side } from '../case/case.ts';
import type { Setback } from '../compare/since.ts';

const recordOf = (name: string, { lock }: Side) =>
  lock?.configRecords?.findLast(({ rule, check }) => rule === 'unbound-failure' && check === name);

/** Each failed test that names no requirement. One that the lock knows is told of only in the change that records it. */
export function unboundSetbacks(given: Case): Setback[] {
  const { unboundFailures = [], base } = given;
  return unboundFailures.flatMap(({ name, fails, file, line }): Setback[] => {
    const record = recordOf(name, given);
    if (!fails || (record && (!base || recordOf(name, base)))) return [];
    const message = `The test "${name}" failed, and names no requirement.`;
    const step = { rule: 'unbound-failure', check: name, from: 'new', to: 'fail' } as const;
    return [{ id: '', ...step, message, file, line, on: [], accepted: record?.reason }];
  });
}

/** A test that no longer fails loses its record, so that its next failure is new. */
export function withoutMendedTests(records: Acceptance[], given: Case): Acceptance[] {
  if (!given.hasReadTests || isPartial(given)) return records;
  const failing = new Set(given.unboundFailures?.map(({ name }) => name));
  return records.filter(({ rule, check = '' }) => rule !== 'unbound-failure' || failing.has(check));
}
