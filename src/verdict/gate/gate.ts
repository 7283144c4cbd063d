import { LOCK_FILE } from '../../model/baseline.ts';
import type { CheckResult } from '../../model/check.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Finding, Gate } from '../../model/report.ts';
import { someOf } from '../../model/some-of.ts';
import type { Difference } from '../compare/difference.ts';
import type { Case } from '../case/case.ts';
import { type Examined, subjectOf } from './findings.ts';
import { unrecordedPackages } from './packages.ts';

export const unjudgedGate = (): Gate => ({ verdict: 'not-judged', exitCode: 0, findings: [] });

/** The one place where findings become a verdict. */
export function gateFrom(findings: Finding[], ci: boolean): Gate {
  const open = findings.filter(({ lifted }) => !lifted);
  if (open.length === 0) return { verdict: 'holds', exitCode: 0, findings };
  if (open.some(({ environmental }) => !environmental)) return { verdict: 'fails', exitCode: 1, findings };
  return { verdict: 'cannot-tell', exitCode: ci ? 3 : 0, findings };
}

/** Improvements that the working lock lacks. One with a waived finding is left out, as `accept` leaves it alone. */
function unacceptedImprovements({ gains, findings }: Examined, { requirements }: Case): Finding[] {
  const waived = new Set(findings.filter(({ lifted }) => lifted?.by === 'waiver').map(({ id }) => id));
  const byId = groupBy(gains, ({ id }) => id);
  return requirements
    .filter(({ id }) => byId.has(id) && !waived.has(id))
    .map(({ id, file, line }) => {
      const message = `${byId.get(id)?.[0]?.gain} ${LOCK_FILE} does not record this yet.`;
      return { rule: 'baseline-behind', id, message, file, line };
    });
}

/**
 * Whether a gain asks for an edit of the lock in this change. A new target or a deleted or renamed file does not. Nor does a check that the base
 * had already, or that only carries on one which it had: the base's own checks guard those.
 */
function mustBeAccepted({ gainedBy }: Difference, { base, replayed }: Case): boolean {
  if (gainedBy === 'target' || gainedBy === 'files') return false;
  const isBrandNew = ({ name, file, source }: CheckResult) =>
    !!source || !!replayed?.now?.some((proof) => proof.name === name && proof.file === file && !proof.continues);
  return !base || !gainedBy || gainedBy.some(isBrandNew);
}

function behindWarning(behind: Finding[]): Diagnostic {
  const ids = behind.map(({ id, check }) => id ?? `the package ${check}`);
  const message = `${LOCK_FILE} does not record the improvements to ${someOf(ids)}, so the gate would not notice if they were lost.`;
  return warning('baseline-behind', message, `Run \`upheld accept\` and commit ${LOCK_FILE}.`, { file: LOCK_FILE });
}

/** `ifUnblocked` is the same run with each blocked check at its baseline outcome. */
export function gateOf(
  actual: Examined,
  ifUnblocked: Examined,
  given: Case,
): { gate: Gate; diagnostics: Diagnostic[] } {
  // Unblocking can join or part what the targets lost, so they are not told apart here.
  const subject = (finding: Finding) => subjectOf({ ...finding, target: undefined });
  const certain = new Set(ifUnblocked.findings.filter(({ lifted }) => !lifted).map(subject));
  const findings = actual.findings.map((finding): Finding =>
    finding.lifted || certain.has(subject(finding)) ? finding : { ...finding, environmental: true },
  );
  // A blocked check can be the excuse for what would be found if it ran.
  const found = new Set(findings.map(subject));
  findings.push(
    ...ifUnblocked.findings.filter(
      (one) => ['uncovered', 'check-removed'].includes(one.rule) && !found.has(subject(one)),
    ),
  );

  const unrecorded = unrecordedPackages(given);
  const behind = [...unacceptedImprovements(actual, given), ...unrecorded];
  const diagnostics = behind.length > 0 ? [behindWarning(behind)] : [];
  const due = given.frozen ? actual.gains.filter((gain) => mustBeAccepted(gain, given)) : [];
  if (given.frozen) findings.push(...unrecorded);
  const gate = gateFrom([...findings, ...unacceptedImprovements({ ...actual, gains: due }, given)], given.ci);
  if (gate.verdict === 'cannot-tell') {
    const message = 'The environment blocked checks that the gate depends on, so it cannot tell.';
    diagnostics.push(
      warning('cannot-tell', message, 'Run `upheld preflight` to see what is denied. With --ci this is exit 3.'),
    );
  }
  return { gate, diagnostics };
}
