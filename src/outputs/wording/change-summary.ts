// What the terminal and the Markdown say of a run with a base: what this change did, and little else.
import type { CheckResult } from '../../model/check.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Change, Finding, JudgedDecision, JudgedRequirement, Report } from '../../model/report.ts';
import { changesInOrder } from './changes.ts';
import { titleOf } from './failures.ts';
import { count, number } from './layout.ts';
import { describeCounts, describeSummary, requirementOf, standingFindings } from './wording.ts';

const MOST_NAMED = 3;

export const isAboutChange = ({ run, gate }: Report): boolean =>
  !!run.base && gate.verdict !== 'invalid' && gate.verdict !== 'not-judged';

/** The command that settles a finding, if the change is as intended. */
export function settlingCommand({ rule, id, message, environmental }: Finding, { run, decisions }: Report): string {
  const base = `--base ${run.base?.commit.slice(0, 12)}`;
  if (rule === 'baseline-behind') return message.includes('--base') ? `upheld accept ${base}` : 'upheld accept';
  if (rule === 'check-file') return 'upheld check';
  if (rule === 'blocked-failure') return `upheld explain ${id}`;
  if (environmental) return 'upheld preflight';
  if (rule === 'decision') {
    const blocker = decisions.find((one) => one.id === id)?.blockers.find(({ waived }) => !waived);
    return blocker ? `upheld explain ${blocker.id}` : 'upheld list';
  }
  // A requirement that `was` has joined with another is no longer known by its ID.
  const scope = id === undefined || rule === 'removed' ? [] : [id];
  return ['upheld accept', ...scope, base, '--reason "…"'].join(' ');
}

/** A check without the failures that the lock knows. */
function withoutKnownFailures(check: CheckResult): CheckResult {
  const failures = check.failures?.filter(({ state }) => state !== 'known');
  if (!failures) return check;
  const titles = new Set(failures.map(titleOf));
  return { ...check, failures, assertions: check.assertions.filter((one) => titles.has(titleOf(one))) };
}

/** Each requirement that a finding is about, with only the checks that it names. */
function fallenOf({ requirements }: Report, findings: Finding[]): JudgedRequirement[] {
  const falls = findings.filter(({ rule }) => ['regressed', 'new-failure', 'blocked-failure'].includes(rule));
  const byId = groupBy(falls, requirementOf);
  return requirements.flatMap((requirement) => {
    const isNamed = ({ name, target, outcome }: CheckResult) =>
      outcome !== 'pass' &&
      byId.get(requirement.id)?.some((one) => one.check === name && (one.target ?? target) === (target ?? one.target));
    const checks = requirement.checks.filter(isNamed).map(withoutKnownFailures);
    return checks.length > 0 ? { ...requirement, checks } : [];
  });
}

function describeDecisions(decisions: JudgedDecision[]): string[] {
  if (decisions.length <= MOST_NAMED) return decisions.map(({ title, verdict }) => `"${title}" is ${verdict}`);
  const counts = [...groupBy(decisions, ({ verdict }) => verdict)].map(
    ([verdict, all]) => `${number(all.length)} ${verdict}`,
  );
  return [`${count(decisions.length, 'decision')}: ${counts.join(', ')}`];
}

export function summariseChange(report: Report) {
  const { gate, diagnostics, summary } = report;
  const findings = standingFindings(report);
  const told = new Set(gate.findings.map(({ message, target }) => message + target));
  const removed = new Set(gate.findings.filter(({ rule }) => rule === 'removed').map(({ id }) => id));
  // A waived fall stays out of the lock, and so comes up in every change until its waiver ends.
  const isTold = ({ id, kind, message, target }: Change) =>
    told.has(message + target) || (kind === 'removed' && removed.has(id));
  const changes = changesInOrder(report).filter((change) => !isTold(change));
  const isMended = ({ kind, check }: Change) => kind === 'improved' && check !== undefined;

  const touched = new Set(
    [...findings, ...changes.filter(({ kind }) => kind !== 'evidence-changed')].map(({ id }) => id),
  );
  const isTouched = ({ id, blockers }: JudgedDecision) =>
    touched.has(id) || blockers.some((one) => touched.has(one.id));
  const targets = Object.entries(summary.targets ?? {});
  const untouched = diagnostics.filter((one) => one.untouched).length;
  const standing = [
    describeSummary(report),
    ...(targets.length > MOST_NAMED
      ? [count(targets.length, 'target')]
      : targets.map(([name, counts]) => `${name}: ${describeCounts(counts)}`)),
    ...describeDecisions(report.decisions.filter((one) => !isTouched(one))),
    ...(untouched > 0 ? [`${count(untouched, 'warning')} about files that did not change`] : []),
  ];
  return {
    findings,
    accepted: gate.findings.filter(({ lifted }) => lifted?.by === 'accepted'),
    fallen: fallenOf(report, findings),
    mended: changes.filter(isMended),
    changes: changes.filter((change) => !isMended(change)),
    decisions: report.decisions.filter(isTouched),
    diagnostics: diagnostics.filter((one) => !one.untouched),
    /** One line for all that this change left as it was. */
    standing: `${standing.join('. ')}.`,
  };
}
