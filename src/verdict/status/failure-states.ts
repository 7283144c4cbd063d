import { LOCK_FILE } from '../../model/baseline.ts';
import type { CheckResult, Failure } from '../../model/check.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import type { Requirement } from '../../model/requirement.ts';
import { someOf } from '../../model/some-of.ts';
import { baseRunOf, compareFailures } from '../baseline/known-failures.ts';
import { entriesNamed } from '../baseline/locked.ts';
import type { Case } from '../case/case.ts';

type Results = Map<string, CheckResult[]>;

const lockedCheck = (baseline: Case['baseline'], { id, was }: Requirement, { name, target }: CheckResult) =>
  entriesNamed(baseline, id, was)
    .flatMap(({ checks }) => checks)
    .find((check) => check.name === name && (check.target ?? target) === target);

function marked(check: CheckResult, requirement: Requirement, given: Case): CheckResult {
  if (!check.failures) return check;
  const locked = lockedCheck(given.baseline ?? given.base?.baseline, requirement, check);
  const baseRun = baseRunOf(requirement.id, check, given.replayed ?? {});
  const changes = compareFailures(check.failures, locked, given.renamedFiles, baseRun);
  const fresh = new Set(changes?.fresh);
  const failures = check.failures.map((failure): Failure => {
    const { state, ...unmarked } = failure;
    return changes ? { ...unmarked, state: fresh.has(failure) ? 'new' : 'known' } : unmarked;
  });
  return { ...check, failures };
}

/** Marks each failure as new or known. One check may have another state for each requirement that it names. */
export function markFailures(results: Results, given: Case): void {
  for (const requirement of given.requirements) {
    const checks = results.get(requirement.id) ?? [];
    for (const [index, check] of checks.entries()) checks[index] = marked(check, requirement, given);
  }
}

/** Warns of the failing checks whose failures a lock does not list. */
export function unknownFailures(shown: Requirement[], results: Results, given: Case): Diagnostic[] {
  const failing = shown.flatMap((requirement) =>
    (results.get(requirement.id) ?? []).filter(({ failures }) => failures).map((check) => ({ requirement, check })),
  );
  const unknownIn = (baseline: Case['baseline'], all: typeof failing) =>
    all
      .filter(({ requirement, check }) => lockedCheck(baseline, requirement, check)?.unknownFailures)
      .map(({ requirement }) => requirement.id);
  const inLock = unknownIn(given.baseline, failing);
  const untried = failing.filter(({ requirement, check }) => !baseRunOf(requirement.id, check, given.replayed ?? {}));
  const ids = inLock.length > 0 ? inLock : unknownIn(given.base?.baseline, untried);
  if (ids.length === 0) return [];
  const lock = inLock.length > 0 ? LOCK_FILE : "The base's lock";
  const message = `${lock} does not list the failures of ${someOf([...new Set(ids)])}, so a new one there would not be noticed.`;
  const hint =
    inLock.length > 0
      ? 'Run `upheld accept` to list them.'
      : `Read the failures that this change adds to ${LOCK_FILE}.`;
  return [warning('failures-unknown', message, hint, { file: LOCK_FILE })];
}
