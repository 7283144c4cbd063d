import { customMatchers, JestAsymmetricMatchers, JestChaiExpect, JestExtend } from '@vitest/expect';
import * as chai from 'chai';
import { isObject } from '../evidence/plain-data.ts';

chai.use(JestExtend);
chai.use(JestChaiExpect);
chai.use(JestAsymmetricMatchers);
(chai.expect as unknown as { extend(target: unknown, matchers: unknown): void }).extend(chai.expect, customMatchers);
// A value cut short in a message could be the start of a secret, which redaction would not recognise.
chai.config.truncateThreshold = 0;
// Its proxy only words the error for an unknown matcher, which never gets that far.
chai.config.useProxy = false;

export type Chain = Record<string, unknown>;

export const chainOn = (value: unknown) => chai.expect(value) as unknown as Chain;

export const isMatcher = (name: string): boolean => /^to[A-Z]/.test(name) && name in chai.Assertion.prototype;

// Chai's `fail` would throw a failure that is not recorded, and a custom matcher would outlive its check.
const { fail, extend, ...others } = chai.expect as unknown as Record<string, unknown>;
export const asymmetricMatchers = others;

/** Throws where the library would let an assertion hold that says nothing about the evidence. */
export function assertMeaningful(name: string, value: unknown, [argument]: unknown[]): void {
  if (name === 'toMatchObject' && !isObject(value)) throw new TypeError(`${name} takes an object.`);
  if (/^toContain(Equal)?$/.test(name) && typeof value !== 'string' && !(isObject(value) && Symbol.iterator in value)) {
    throw new TypeError(`${name} takes a text or a list.`);
  }
  // The library would search for an empty pattern, or for the word "undefined".
  const searchesText = name === 'toMatch' || (name === 'toContain' && typeof value === 'string');
  if (searchesText && (argument === undefined || argument === null)) {
    throw new TypeError(`${name} was given ${argument} to look for.`);
  }
  if (name === 'toBeOneOf' && [...(argument as unknown[])].length === 0) {
    throw new TypeError(`${name} was given nothing to choose from.`);
  }
  if (name === 'toSatisfy' && argument instanceof Function && argument.constructor.name === 'AsyncFunction') {
    throw new TypeError(`${name} cannot wait for an async function.`);
  }
}
