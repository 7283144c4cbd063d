import { AstroError } from 'astro/errors';
import { Refusal } from '../../model/diagnostic.ts';

/** Astro prints the message and the hint. A stack would only point into Upheld. */
export const failure = (message: string, hint?: string): Error =>
  Object.assign(new AstroError(message, hint), { stack: '' });

export function rethrow(error: unknown): never {
  throw error instanceof Refusal ? failure(error.message, error.diagnostics[0]?.hint) : error;
}
