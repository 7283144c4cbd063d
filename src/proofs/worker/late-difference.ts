import type { Session } from './session.ts';

const LATE = 200;
const CONTEXT = 40;
/** A run of these may be a token, which is known only by its start. */
const WORD_END = /(?<![\w.+/=-])[\w.+/=-]{1,2000}$/;

/** Two long values that start alike, from just before they differ. Capped whole, both could look the same. */
export function fromDifference(expected: string, actual: string, session: Pick<Session, 'search' | 'secrets'>) {
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  if (same < LATE || expected === actual) return undefined;
  const near = same - CONTEXT;
  const cut = near - (WORD_END.exec(actual.slice(Math.max(0, near - 2001), near))?.[0].length ?? 0);
  // The cut could part a secret from the key that it is known by, or fall inside one.
  session.search([expected, actual]);
  const around = actual.slice(Math.max(0, cut - 3), cut + 3);
  if (cut === 0 || session.secrets.list().some(({ value }) => value.includes(around))) return undefined;
  return {
    expected: `…${expected.slice(cut).toWellFormed()}`,
    actual: `…${actual.slice(cut).toWellFormed()}`,
    message: `They first differ at character ${same + 1}.`,
  };
}
