import { capped } from '../../model/capped.ts';
import type { BoundResult } from '../../model/check.ts';
import { lockForm } from '../../model/lock-form.ts';
import { cleanObservation } from '../../model/observation-text.ts';
import type { SecretRules } from '../../model/secret.ts';
import type { TestCase } from '../evidence/test-case.ts';
import { createHider, type Hider, type LockHider, lockHiderOf } from '../secrets/hide.ts';
import { secretsInData } from '../secrets/in-data.ts';
import { secretsAsWritten } from '../secrets/in-text.ts';

/** A test case as it is shown. The lock form of what it lacks stays as it was read, and its name pairs with either form. */
export function shownCase(result: BoundResult, hider: Hider): BoundResult {
  const causes = new Set(result.hidden);
  const redact = hider.forCheck([], causes);
  const { assertions, missing } = cleanObservation(result, redact, Infinity);
  const name = redact(result.name, true);
  if (causes.size === 0) return result;
  return { ...result, name, assertions, missing, ...lockForm(result.missing, missing), ...hider.explained(causes) };
}

/** Far more than a result keeps of it. */
const SEARCHED_MESSAGE = 2 ** 16;

/**
 * A test case without the secrets that it gives away itself, and why they are hidden.
 * What a message shows is hidden there alone, so that a failure cannot change another case's name.
 */
export function withoutOwnSecrets(testCase: TestCase, rules: SecretRules, lockHider: LockHider) {
  const causes = new Set<string>();
  const hideLocked = (text: string) => lockHider(text, causes);
  const { name, classname, suites, properties, outcome } = testCase;
  let message = capped(testCase.message, SEARCHED_MESSAGE);
  if (message !== '') {
    const own = [...secretsAsWritten(message, rules), ...secretsInData(properties, rules)];
    // The reason for a skip is locked.
    message =
      outcome === 'skipped'
        ? lockHiderOf(own, rules)(message, causes)
        : createHider(own, rules).forCheck(own, causes)(message);
    message = hideLocked(message);
  }
  const shown = {
    ...testCase,
    name: hideLocked(name),
    classname: hideLocked(classname),
    suites: suites.map(hideLocked),
    message,
  };
  return { shown, hidden: [...causes] };
}
