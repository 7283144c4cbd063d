import type { CheckOptions } from '../../model/worker-protocol.ts';
import type { CheckFunction } from './context.ts';

export type Register = (ids: unknown, name: unknown, options: unknown, body: unknown) => void;

// A global, since a helper in node_modules may import another copy of this module than the worker holds.
const REGISTER = Symbol.for('upheld.register');
const holder = globalThis as { [REGISTER]?: Register };

export function setRegister(register: Register | undefined): void {
  holder[REGISTER] = register;
}

/** Declares a check of one requirement, or of several. Its name identifies it in the baseline. */
export function check(ids: string | string[], name: string, body: CheckFunction): void;
export function check(ids: string | string[], name: string, options: CheckOptions, body: CheckFunction): void;
export function check(ids: unknown, name: unknown, ...rest: unknown[]): void {
  const register = holder[REGISTER];
  if (!register) throw new Error('check() works only while `upheld check` loads a check file, not inside a check.');
  if (rest.length > 2) throw new TypeError('check() takes IDs, a name, optional options, and a function.');
  register(ids, name, rest.length > 1 ? rest[0] : {}, rest.at(-1));
}
