import type { EmptyEvidence } from '../evidence/empty/empty-evidence.ts';
import type { Asserted } from './statement.ts';
import { attempt } from './trial.ts';

/** What stands for "not empty" in place of an empty value. */
function filled(value: unknown): unknown {
  if (typeof value === 'string') return /\S/.test(value) ? undefined : 'something';
  if (Array.isArray(value)) return value.length === 0 ? ['something'] : undefined;
  return value === 0 ? 1 : undefined;
}

/** An assertion is on a value's emptiness if it would fail once that was filled. `not.toContain('ERROR')` would not. */
export function noteAssertedEmpty(empty: EmptyEvidence, value: unknown, { matcher, args, statement }: Asserted): void {
  empty.settleMessage(value);
  const other = filled(value);
  const steps = matcher.includes('not.') ? ['not'] : [];
  if (other === undefined || !attempt(other, steps, matcher.replace(/.*\./, ''), args).failure) return;
  if (value === 0) empty.settleCounted((trace) => statement?.includes(trace) === true);
  else empty.settle(value);
}
