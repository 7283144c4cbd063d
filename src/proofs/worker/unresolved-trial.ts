import { type Handed, interceptingAccess, type UnresolvedValues } from '../evidence/unresolved/unresolved-values.ts';
import { offendersIn } from './failure-list.ts';
import type { Asserted } from './statement.ts';
import { attempt, type Trial } from './trial.ts';

/** As `attempt`, and touches the unresolved values on which the outcome depends. */
export function attemptWithUnresolved(value: unknown, steps: string[], name: string, args: unknown[]): Trial {
  function attemptWith(standIn: (handed: Handed, used: Set<Handed>) => unknown, matcher = name) {
    const used = new Set<Handed>();
    const trial = interceptingAccess(
      (handed) => standIn(handed, used),
      () => attempt(value, steps, matcher, args),
    );
    return { trial, used };
  }
  const asText = attemptWith((handed, used) => {
    used.add(handed);
    return handed.source;
  });
  let deciding = asText.used;
  // The wording of a failure reads every field. A failure stands if it would fail whatever those values were.
  if (asText.trial.failure && deciding.size > 0 && name !== 'toSatisfy') {
    const isWanted = !steps.includes('not');
    // `toContain` compares by identity, and would never ask the stand-in.
    const matcher = name === 'toContain' && isWanted ? 'toContainEqual' : name;
    const asAnything = attemptWith(
      (handed, used) => ({
        asymmetricMatch() {
          used.add(handed);
          return isWanted;
        },
      }),
      matcher,
    );
    deciding = asAnything.trial.failure ? new Set() : asAnything.used;
  }
  for (const handed of deciding) handed.touch();
  return deciding.size > 0 ? { ...asText.trial, isUndecided: true } : asText.trial;
}

/**
 * Whether an assertion is on an unresolved value, and so neither passes nor fails. What a check computes from such a
 * value cannot be followed. So a pass is doubted after any touch, and a failure only for a touch in its own statement.
 */
export function isUndecided(
  unresolved: UnresolvedValues,
  { actual, failure, isUndecided }: Trial,
  { matcher, args, statement }: Asserted,
): boolean {
  const recent = unresolved.takeRecent();
  if (isUndecided || unresolved.isTouched(actual) || unresolved.holdsTouched(args)) return true;
  if (!failure) return recent.length > 0;
  const offenders = offendersIn(actual, matcher, args);
  if (offenders) return offenders.every((offender) => unresolved.holdsTouched(offender));
  // A list that holds what it must not is wrong, whatever else is in it.
  if (/^not\.toContain/.test(matcher) && Array.isArray(actual)) return false;
  return recent.some((trace) => statement?.includes(trace));
}
