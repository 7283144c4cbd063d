import {
  type AsymmetricMatchersContaining,
  type JestAssertion,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
} from '@vitest/expect';
import * as chai from 'chai';
import { messageOf } from '../model/diagnostic.ts';
import { formatValue } from './format-value.ts';
import type { Session } from './session.ts';

type Negatable<Result extends void | Promise<void>, T> = JestAssertion<Result, T> & { not: JestAssertion<Result, T> };

export interface Expect extends AsymmetricMatchersContaining {
  <T>(
    value: T,
    label?: string,
  ): Negatable<void, T> & Record<'resolves' | 'rejects', Negatable<Promise<void>, Awaited<T>>>;
  anything(): unknown;
  any(constructor: unknown): unknown;
  not: AsymmetricMatchersContaining;
}

chai.use(JestExtend);
chai.use(JestChaiExpect);
chai.use(JestAsymmetricMatchers);
// A value cut short in a message could be the start of a secret, which redaction would not recognise.
chai.config.truncateThreshold = 0;

const MODIFIERS = new Set(['not', 'resolves', 'rejects']);
const MATCHER = /^to[A-Z]/;
/** For these, what was passed to `expect` does not show what happened. */
const INDIRECT = /resolves|rejects|toThrow/;

type Chain = Record<string, unknown>;

const isPromise = (value: unknown): value is Promise<unknown> =>
  typeof (value as { then?: unknown } | undefined)?.then === 'function';

/** The Jest matchers, recording each assertion. `onArguments` sees what each matcher is given. */
export function createExpect(session: Session, onArguments?: (values: unknown[]) => void): Expect {
  function expect(value: unknown, label?: string) {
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
        if (!passed) throw thrown;
      };
      const call = () => (chain[name] as (...given: unknown[]) => unknown)(...args);
      if (deferred) {
        const keep = (settled: unknown) => (actual = settled);
        if (isPromise(value)) value.then(keep, keep);
        const judged = Promise.resolve(call()).then(
          () => record(true),
          (thrown: unknown) => record(false, thrown),
        );
        return session.track(`${named}.${matcher}()`, judged);
      }
      try {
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
            if (!MATCHER.test(key) || !(key in chai.Assertion.prototype)) {
              session.stopError(`"${key}" is not a matcher. Use one of Jest's, such as toBe or toEqual.`);
            }
            return (...args: unknown[]) => match(chain, steps, key, args);
          },
        },
      );
    return recording(chai.expect(value) as unknown as Chain, []);
  }
  return Object.setPrototypeOf(expect, chai.expect) as Expect;
}
