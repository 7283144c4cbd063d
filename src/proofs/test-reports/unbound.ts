import { warning, type Diagnostic } from '../../model/diagnostic.ts';
import type { UnboundTest } from '../../model/proof.ts';

const MOST_NAMED = 100;
const HINT = "Fix it, or name its requirement. A test file that did not load hides all of its tests' IDs.";

/** Those that fail the gate come first, so that one of them is always among the named. */
export function unboundDiagnostics(failures: UnboundTest[]): Diagnostic[] {
  const sorted = failures.toSorted((a, b) => Number(b.fails) - Number(a.fails));
  return sorted.slice(0, MOST_NAMED).map((failure, index) => {
    const more = index === MOST_NAMED - 1 ? sorted.length - MOST_NAMED : 0;
    const message = `The test "${failure.name}" failed, and names no requirement.${more ? ` So did ${more} more.` : ''}`;
    return {
      ...warning('unbound-failure', message, HINT, failure),
      test: failure.name,
      ...(failure.fails && { fails: true as const }),
    };
  });
}
