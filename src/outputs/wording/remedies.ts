import type { CheckResult } from '../../model/check.ts';
import { formatPlace } from '../../model/diagnostic.ts';
import { FETCH_LFS, LFS_POINTER } from '../../model/lfs.ts';
import type { Finding, JudgedRequirement, Reason, Report } from '../../model/report.ts';
import { failuresOf } from './failures.ts';
import { capped } from './layout.ts';
import { describeNextSignature } from './sign-offs.ts';
import { onTargets, requirementOf } from './wording.ts';

const SHOWN_FAILURES = 10;

export const findingsOn = (id: string, { gate }: Report): Finding[] =>
  gate.findings.filter((each) => requirementOf(each) === id);

function unblocking(named: string, blocked = ''): string {
  if (blocked.includes(LFS_POINTER)) return `Fetch the evidence of ${named} from git LFS. ${FETCH_LFS}`;
  return `${named} was blocked (${blocked}). Run it where that is allowed. "upheld preflight" shows what the sandbox grants.`;
}

function checkRemedies(check: CheckResult): string[] {
  if (check.source === 'report') {
    const reasons = check.reported?.reasons ?? check.missing;
    return reasons.map((reason) => `Get a report from ${check.target} in which it passes. ${reason}`);
  }
  const signing = check.signOff && check.outcome !== 'pass' ? describeNextSignature(check.signOff) : [];
  if (signing.length > 0) return signing;
  const named = `"${check.name}"${onTargets(check.target)} (${formatPlace(check)})`;
  const labels = capped(failuresOf(check), SHOWN_FAILURES, ({ title }) => title);
  return [
    ...(check.outcome === 'fail' || (check.outcome === 'blocked' && labels.length > 0)
      ? [`Make ${named} pass.${labels.length ? ` It fails at ${labels.join(', ')}.` : ''}`]
      : []),
    ...(check.outcome === 'error' ? [`Fix ${named}, which did not reach a result.`] : []),
    ...(check.outcome === 'blocked' ? [unblocking(named, check.blocked)] : []),
    ...check.missing.map((item) => `Supply what is missing: ${item}`),
  ];
}

/** What would make it pass, a step for each thing that stands in the way. */
export function remedies(requirement: JudgedRequirement, report: Report): string[] {
  const { id, reasons, checks, clauses, gap, blanks = [], standard } = requirement;
  const has = (wanted: Reason['kind']) => reasons.some(({ kind }) => kind === wanted);
  const isStale = findingsOn(id, report).some(({ rule }) => rule === 'stale');
  // While a check falls short, an unproven clause may be one that it will prove.
  const uncovered = has('uncovered') && checks.every(({ outcome }) => outcome === 'pass') ? clauses : [];
  return [
    ...checks.flatMap(checkRemedies),
    ...(has('unchecked') ? [`Write a check: upheld init --check ${id}`] : []),
    ...uncovered.filter(({ state }) => state !== 'proven').map(({ text }) => `Add a check that covers "${text}"`),
    ...blanks.map((name) => `Give ${name} a value under standards.${standard}.params in upheld.yaml.`),
    ...reasons.filter(({ kind }) => kind === 'child').map(({ message }) => `${message}; make it pass.`),
    ...(isStale ? [`Confirm that the checks prove the new text, then: upheld accept ${id} --reason "…"`] : []),
    ...(gap === undefined
      ? []
      : [
          `Close the known gap, then remove the gap attribute ${requirement.annotated?.includes('gap') ? 'from `annotate`' : `at ${formatPlace(requirement)}`}.`,
        ]),
  ];
}
