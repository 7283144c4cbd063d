import type { AsymmetricMatchersContaining, JestAssertion } from '@vitest/expect';
import type { Locator, Page } from 'playwright-core';
import { messageOf } from '../../model/diagnostic.ts';
import { noteAssertedEmpty } from './asserted-empty.ts';
import { comparedPart } from './compared-part.ts';
import { differencesIn, offendersIn } from './failure-list.ts';
import { formatValue } from './format-value.ts';
import { fromDifference } from './late-difference.ts';
import { asymmetricMatchers, isMatcher } from './matchers.ts';
import { askPage, isLocator, isPage, isPageMatcher, type PageMatchers } from './page-matchers.ts';
import type { Session } from './session.ts';
import { callersOf } from './stack.ts';
import { Statement } from './statement.ts';
import { apply, attempt, isPromise, poll, type Polling, settle, type Trial } from './trial.ts';
import { attemptWithUnresolved, isUndecided } from './unresolved-trial.ts';

type Matchers<Result extends void | Promise<void>, T> = JestAssertion<Result, T> & {
  toSatisfy(test: (value: T) => boolean): Result;
  toBeOneOf(choices: readonly unknown[]): Result;
};
type Negatable<Result extends void | Promise<void>, T> = Matchers<Result, T> & { not: Matchers<Result, T> };
type Assert = <T>(
  value: T,
  label?: string,
) => Negatable<void, T> &
  Record<'resolves' | 'rejects', Negatable<Promise<void>, Awaited<T>>> &
  ([T] extends [Locator | Page] ? PageMatchers & { not: PageMatchers } : unknown);

export interface Expect extends Assert, AsymmetricMatchersContaining {
  /** Records a failure and goes on, so that one run shows several. */
  soft: Assert;
  /** Calls `read` until its value satisfies the matcher or the time is up, and records one assertion. */
  poll<T>(read: () => T, labelOrOptions?: string | Polling): Negatable<Promise<void>, Awaited<T>>;
  anything(): unknown;
  any(constructor: unknown): unknown;
  not: AsymmetricMatchersContaining;
}

const MOST_CALLERS = 10;
const MODIFIERS = new Set(['not', 'resolves', 'rejects']);
/** For these, what was passed to `expect` does not show what happened. */
const INDIRECT = /resolves|rejects|toThrow/;
/** These say that something is there, before the next lines look into it. */
const GUARD = /^(toBe(Defined|Truthy|InstanceOf|TypeOf)|toHave(Property|Length)|not\.toBe(Undefined|Null))$/;
const EQUALITY = /^(resolves\.)?(toBe|toEqual|toStrictEqual)$/;

const describe = (value: unknown, format = formatValue) =>
  isLocator(value) ? String(value) : isPage(value) ? 'the page' : format(value);

/** The Jest matchers and Playwright's, recording each assertion. */
export function createExpect(session: Session): Expect {
  function expect({ soft, polling }: { soft?: true; polling?: Polling }, value: unknown, label?: string) {
    const named = `expect${polling ? '.poll' : ''}(${label === undefined ? '…' : `…, "${label}"`})`;
    const withdraw = session.expectDone(`It called ${named} with no matcher, such as .toBe().`);
    const { unresolved, empty } = session;
    const reads = session.places?.trace?.take();
    const start = unresolved.hasRecent || empty.isOpen ? callersOf(expect, 1) : undefined;
    let statement: Statement | undefined;
    const { proof, surveyor } = session;
    const callers = surveyor || proof.mayReachOut ? callersOf(expect, MOST_CALLERS) : [];
    proof.sawCalls(callers);
    const call = surveyor?.expectCall(callers);

    function record(matcher: string, args: unknown[], trial: Trial, place?: object): void {
      const { actual, failure } = trial;
      if (unresolved.given && isUndecided(unresolved, trial, { matcher, args, statement })) return session.undecided();
      if (empty.isOpen) noteAssertedEmpty(empty, actual, { matcher, args, statement });
      // A mistyped or renamed key on both sides would make it hold for any evidence.
      if (EQUALITY.test(matcher) && actual === undefined && args[0] === undefined) {
        const message = `${named}.${matcher}() compares undefined with undefined. To assert that a value is absent, use toBeUndefined().`;
        session.stopError(message, place);
      }
      const thrown = failure?.thrown;
      // A value that no reader gave may be a Kubernetes Secret, which only its structure shows.
      if (failure) session.search([actual, args]);
      const show = failure ? formatValue : (held: unknown) => comparedPart(held, matcher, args);
      const shown = failure || session.keepsPasses ? describe(actual, show) : '';
      const sides = { expected: args.map(formatValue).join(', '), actual: shown };
      const explained = failure && (INDIRECT.test(matcher) || (thrown as Error).name !== 'AssertionError');
      const details = {
        ...sides,
        ...(failure && EQUALITY.test(matcher) && fromDifference(sides.expected, sides.actual, session)),
        ...(explained && { message: messageOf(thrown) }),
        ...(failure && place),
      };
      const offenders = failure && offendersIn(actual, matcher, args);
      const times = failure && !offenders ? differencesIn(actual, matcher, args) : undefined;
      const assertion = { label: String(label ?? matcher), passed: !failure, matcher, ...details };
      const suspect = { actual, matcher, args, label: assertion.label, reads };
      session.assertion(assertion, { thrown, offenders, times, suspect });
      // Which element a locator names is a part of what is expected.
      const expected = isLocator(value) ? `${describe(value)}, ${sides.expected}` : sides.expected;
      if (call) surveyor?.matched(call, { matcher, actual, args, expected, passed: !failure });
      session.places?.trace?.forget();
      if (!failure || soft) return;
      // A subject goes on, or its known failure would hide a new one. After a wait in vain, more would use up the time.
      const visit = polling || isPage(value) || isLocator(value) ? undefined : session.subjects.current;
      if (!visit && !session.variant.goOn) throw thrown;
      if (visit && GUARD.test(matcher)) visit.lacksPart = true;
    }

    async function matchOnPage(matcher: string, name: string, args: unknown[], place: object) {
      const { passed, shown, received, errorMessage } = await askPage(value, name, args, matcher.startsWith('not.'));
      const thrown = new Error(`${describe(value)}: ${errorMessage ?? 'it did not come to hold in time.'}`);
      const actual = passed ? value : received?.value;
      record(matcher, shown, { actual, ...(!passed && { failure: { thrown } }) }, place);
    }

    function match(steps: string[], name: string, args: unknown[]) {
      withdraw();
      statement = start && new Statement(start, callersOf(match, 2));
      session.tracer?.onArguments(args);
      const matcher = [...steps, name].join('.');
      const deferred = steps.some((step) => step !== 'not');
      // A promise is truthy, defined and unequal to anything, so such an assertion would hold for any evidence.
      if (!deferred && isPromise(value)) session.stopError(`${named} was given a promise. Await it first.`);
      if (!deferred && !polling && !isPageMatcher(name)) {
        // So is a locator, whatever the page holds.
        if (isLocator(value))
          session.stopError(`${named} was given a locator. Use toBeVisible, toHaveText or the like.`);
        return record(matcher, args, (unresolved.given ? attemptWithUnresolved : attempt)(value, steps, name, args));
      }
      // The stack no longer shows the check once it has waited.
      const place = session.here();
      const later = (work: Promise<void>) => session.track(`${named}.${matcher}()`, work);
      if ([deferred, polling, isPageMatcher(name)].filter(Boolean).length > 1) {
        session.stopError(`${named} waits by itself, and does not take .${matcher}().`);
      }
      if (isPageMatcher(name)) return later(matchOnPage(matcher, name, args, place));
      const trial = polling
        ? poll(value as () => unknown, polling, (read) => attempt(read, steps, name, args))
        : settle(value, name, args, apply(value, steps, name, args));
      return later(trial.then((last) => record(matcher, args, last, place)));
    }

    const recording = (steps: string[]): unknown =>
      new Proxy(
        {},
        {
          get(_, key) {
            if (typeof key === 'symbol' || key === 'then') return undefined;
            if (key === 'not' && steps.includes(key)) session.stopError(`${named} has .not twice.`);
            if (MODIFIERS.has(key)) return recording([...steps, key]);
            if (!isMatcher(key) && !isPageMatcher(key)) {
              session.stopError(`"${key}" is not a matcher. Use one of Jest's, such as toBe or toEqual.`);
            }
            return (...args: unknown[]) => match(steps, key, args);
          },
        },
      );
    return recording([]);
  }

  return Object.assign(expect.bind(null, {}), asymmetricMatchers, {
    soft: expect.bind(null, { soft: true }),
    poll(read: unknown, given: string | Polling = {}) {
      if (typeof read !== 'function') session.stopError('expect.poll() takes a function that reads the value.');
      const polling = typeof given === 'string' ? { message: given } : given;
      return expect({ polling }, read, polling.message);
    },
  }) as unknown as Expect;
}
