import type { Gate, JudgedDecision, Report } from '../model/report.ts';
import { gateFrom } from './gate/gate.ts';
import { subjectOf } from './gate/findings.ts';

const DECISION_ORDER: JudgedDecision['verdict'][] = ['go', 'go-with-waivers', 'waiting', 'no-go'];
const GATE_ORDER: Gate['verdict'][] = ['holds', 'cannot-tell', 'fails'];

/** A saved report may have been judged against a base, or with flags, that this run lacks. The worse verdict stands. */
export function withWorseOf(fresh: Report, saved: Report, ci: boolean): Report {
  const standing = new Set(
    fresh.gate.findings.filter(({ lifted, environmental }) => !lifted && !environmental).map(subjectOf),
  );
  const isWorse = GATE_ORDER.indexOf(saved.gate.verdict) > GATE_ORDER.indexOf(fresh.gate.verdict);
  const keepsBase = !!saved.run.base && !fresh.run.base;
  const carried =
    isWorse || keepsBase
      ? saved.gate.findings.filter((finding) => !standing.has(subjectOf(finding)) && !(finding.lifted && !keepsBase))
      : [];
  const open = new Set(carried.filter(({ lifted }) => !lifted).map(subjectOf));
  const own = fresh.gate.findings.filter((finding) => !open.has(subjectOf(finding)));
  const known = new Set(own.map(subjectOf));
  const removed = new Set(fresh.removed.map(({ id }) => id));
  return {
    ...fresh,
    gate: gateFrom(
      [...own, ...carried.filter((finding) => !known.has(subjectOf(finding)))],
      ci || saved.gate.exitCode === 3,
    ),
    decisions: fresh.decisions.map((decision) => {
      const earlier = saved.decisions.find(({ id }) => id === decision.id);
      return earlier && DECISION_ORDER.indexOf(earlier.verdict) > DECISION_ORDER.indexOf(decision.verdict)
        ? earlier
        : decision;
    }),
    ...(keepsBase && {
      run: { ...fresh.run, base: saved.run.base },
      changes: saved.changes,
      removed: [...fresh.removed, ...saved.removed.filter(({ id }) => !removed.has(id))],
    }),
  };
}
