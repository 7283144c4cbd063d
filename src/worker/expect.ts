import type { AsymmetricMatchersContaining, JestAssertion } from '@vitest/expect';
import { messageOf } from '../model/diagnostic.ts';
import { formatValue } from './format-value.ts';
import { assertMeaningful, asymmetricMatchers, type Chain, chainOn, isMatcher } from './matchers.ts';
import type { Session } from './session.ts';

type Matchers<Result extends void | Promise<void>, T> = JestAssertion<Result, T> & {
  toSatisfy(test: (value: T) => boolean): Result;
  toBeOneOf(choices: readonly unknown[]): Result;
};
type Negatable<Result extends void | Promise<void>, T> = Matchers<Result, T> & { not: Matchers<Result, T> };
type Assert = <T>(
  value: T,
  label?: string,
) => Negatable<void, T> & Record<'resolves' | 'rejects', Negatable<Promise<void>, Awaited<T>>>;

export interface Expect extends Assert, AsymmetricMatchersContaining {
  /** Records a failure and goes on, so that one run shows several. */
  soft: Assert;
  anything(): unknown;
  any(constructor: unknown): unknown;
  not: AsymmetricMatchersContaining;
}

const MODIFIERS = new Set(['not', 'resolves', 'rejects']);
/** For these, what was passed to `expect` does not show what happened. */
const INDIRECT = /resolves|rejects|toThrow/;

const isPromise = (value: unknown): value is Promise<unknown> =>
  typeof (value as { then?: unknown } | undefined)?.then === 'function';

/** The Jest matchers, recording each assertion. `onArguments` sees what each matcher is given. */
export function createExpect(session: Session, onArguments?: (values: unknown[]) => void): Expect {
  function expect(soft: boolean, value: unknown, label?: string) {
    const named = `expect(${label === undefined ? '…' : `…, "${label}"`})`;
    const withdraw = session.expectDone(`It called ${named} with no matcher, such as .toBe().`);

    function match(chain: Chain, steps: string[], name: string, args: unknown[]) {
      withdraw();
      onArguments?.(args);
      const matcher = [...steps, name].join('.');
      const deferred = steps.some((step) => step !== 'not');
      // A promise is truthy, defined and unequal to anything, so such an assertion would hold for any evidence.
      if (!deferred && isPromise(value)) session.stopError(`${named} was given a promise. Await it first.`);
      let actual = value;
      const record = (passed: boolean, thrown?: unknown) => {
        const expected = args.length > 0 ? args.map(formatValue).join(', ') : matcher;
        const explained = !passed && (INDIRECT.test(matcher) || (thrown as Error).name !== 'AssertionError');
        const details = { expected, actual: formatValue(actual), ...(explained && { message: messageOf(thrown) }) };
        session.assertion({ label: String(label ?? matcher), passed, matcher, ...details }, thrown);
        if (!passed && !soft) throw thrown;
      };
      const call = () => (chain[name] as (...given: unknown[]) => unknown)(...args);
      if (deferred) {
        const keep = (settled: unknown) => (actual = settled);
        if (isPromise(value)) value.then(keep, keep);
        const judged = Promise.resolve(call())
          .then(() => assertMeaningful(name, actual, args))
          .then(
            () => record(true),
            (thrown: unknown) => record(false, thrown),
          );
        return session.track(`${named}.${matcher}()`, judged);
      }
      try {
        assertMeaningful(name, value, args);
        call();
      } catch (thrown) {
        return record(false, thrown);
      }
      return record(true);
    }

    const recording = (chain: Chain, steps: string[]): unknown =>
      new Proxy(
        {},
        {
          get(_, key) {
            if (typeof key === 'symbol' || key === 'then') return undefined;
            if (MODIFIERS.has(key)) return recording(chain[key] as Chain, [...steps, key]);
            if (!isMatcher(key)) {
              session.stopError(`"${key}" is not a matcher. Use one of Jest's, such as toBe or toEqual.`);
            }
            return (...args: unknown[]) => match(chain, steps, key, args);
          },
        },
      );
    return recording(chainOn(value), []);
  }
  return Object.assign(expect.bind(null, false), asymmetricMatchers, {
    soft: expect.bind(null, true),
  }) as unknown as Expect;
}
