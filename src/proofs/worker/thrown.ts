import { messageOf } from '../../model/diagnostic.ts';
import { deniedResource } from './denial.ts';
import { formatValue } from './format-value.ts';
import type { Session } from './session.ts';
import { placeOf } from './stack.ts';

/** Ends a check whose reason for ending is already recorded. */
export class Stop extends Error {}

/** Records what a check, or something that it left running, threw: as a failure, a denial or an error. */
export function recordThrown(session: Session, thrown: unknown): void {
  if (thrown instanceof Stop || (thrown instanceof Object && session.recordedErrors.has(thrown))) return;
  const place = placeOf(session.view.root, thrown);
  if (thrown instanceof TypeError && session.subjects.current?.lacksPart) return;
  // The source text of an unresolved list has no `map`.
  if (thrown instanceof TypeError && place && session.unresolved.wasJustTouchedAt(place)) return;
  if (thrown instanceof Error && thrown.name === 'AssertionError') {
    const { expected, actual } = thrown as { expected?: unknown; actual?: unknown };
    const values = { expected: formatValue(expected), actual: formatValue(actual) };
    // Its own message may hold values cut short, which redaction would not recognise.
    return session.assertion({ label: 'an assertion', passed: false, matcher: 'assert', ...values, ...place });
  }
  const denied = deniedResource(thrown, session.view, session.needs.includes('network')) ?? session.childDenial;
  if (denied) session.block(denied);
  else session.error(thrown instanceof Error ? `${thrown.name}: ${messageOf(thrown)}` : formatValue(thrown), place);
}
