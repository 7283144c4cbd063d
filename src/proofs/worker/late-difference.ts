import { secretsAsPrinted } from '../evidence/secrets.ts';
import type { Session } from './session.ts';

const LATE = 200;
const CONTEXT = 40;

/** Two long values that start alike, from just before they differ. Capped whole, both could look the same. */
export function fromDifference(
  expected: string,
  actual: string,
  session: Pick<Session, 'redactKeys' | 'secret' | 'secrets'>,
) {
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  if (same < LATE || expected === actual) return undefined;
  const cut = same - CONTEXT;
  // The cut could part a secret from the key that it is known by, or fall inside one.
  for (const text of [expected, actual])
    secretsAsPrinted(text, session.redactKeys).forEach((one) => session.secret(one));
  const around = actual.slice(cut - 3, cut + 3);
  if ([...session.secrets].some((secret) => secret.includes(around))) return undefined;
  return {
    expected: `…${expected.slice(cut).toWellFormed()}`,
    actual: `…${actual.slice(cut).toWellFormed()}`,
    message: `They first differ at character ${same + 1}.`,
  };
}
