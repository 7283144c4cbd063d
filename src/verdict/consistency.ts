import { type CheckResult, held } from '../model/check.ts';
import type { Gate, JudgedRequirement, Report, Standing } from '../model/report.ts';
import { gateFrom, unjudgedGate } from './gate/gate.ts';
import { STATUS_RANK } from './case/ranks.ts';
import { summaryOf, worstOf } from './status/standings.ts';
import { standingOf } from './status/status.ts';

/** A result may be worse than its records show, as when a control did not fail, but never better. */
function isBetterThanRecords({ outcome, assertions, missing, error, blocked, source }: CheckResult): boolean {
  if (outcome === 'fail' || outcome === 'error' || outcome === 'blocked') return false;
  if (error || blocked !== undefined || assertions.some(({ passed }) => !passed)) return true;
  return (outcome === 'pass' && missing.length > 0) || (held(outcome) && !source && assertions.length === 0);
}

const listsTooFewFailures = ({ failures, assertions }: CheckResult) =>
  !!failures && failures.reduce((sum, { count }) => sum + count, 0) < assertions.filter(({ passed }) => !passed).length;

const standingOn = (requirement: JudgedRequirement | undefined, target?: string): Standing | undefined => {
  const found = target === undefined ? requirement : requirement?.targets?.[target];
  return found && 'status' in found ? found : undefined;
};

function followsFromResults(requirement: JudgedRequirement, byId: Map<string, JudgedRequirement>): boolean {
  const targets = requirement.targets ? Object.keys(requirement.targets) : [undefined];
  const standings = targets.flatMap((target) => standingOn(requirement, target) ?? []);
  if (standings.length === 0 || worstOf(standings).status !== requirement.status) return false;
  return targets.every((target) => {
    const stated = standingOn(requirement, target);
    if (!stated) return true;
    const has = (wanted: string) => stated.reasons.some(({ kind }) => kind === wanted);
    const checks = requirement.checks.filter((check) => (check.target ?? target) === target);
    // With targets, a clause's state is the worst of theirs, so only the reason tells of this one.
    const isProven = (state: string) => (target === undefined ? state === 'proven' : !has('uncovered'));
    const anyPass = checks.some(({ outcome }) => outcome === 'pass');
    const { status, failing } = standingOf({
      checks,
      children: requirement.children.flatMap((id) => {
        const child = standingOn(byId.get(id), target);
        return child ? [{ ...child, id }] : [];
      }),
      clauses: requirement.clauses.map(({ text, state }) => ({
        text,
        state: anyPass && isProven(state) ? 'proven' : 'unproven',
      })),
      stale: has('stale'),
      blanks: requirement.blanks,
      gap: requirement.gap ?? (has('known-gap') ? '' : undefined),
    });
    return status === stated.status && failing === stated.failing;
  });
}

function followsFromFindings(gate: Gate, isShard: boolean): boolean {
  const { verdict, exitCode } = isShard ? unjudgedGate() : gateFrom(gate.findings, gate.exitCode === 3);
  return gate.verdict === verdict && gate.exitCode === exitCode;
}

/** The first way in which a report that is not filtered contradicts itself, if it does. */
export function contradictionIn({
  requirements,
  excluded = [],
  summary,
  gate,
  decisions,
  run,
}: Report): string | undefined {
  const byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  if (byId.size < requirements.length) return 'it lists a requirement twice';
  for (const requirement of requirements) {
    const check = requirement.checks.find(isBetterThanRecords);
    if (check) return `the outcome of "${check.name}" does not follow from what it recorded`;
    const cut = requirement.checks.find(listsTooFewFailures);
    if (cut) return `"${cut.name}" lists fewer failures than it recorded`;
    if (!followsFromResults(requirement, byId))
      return `the status of ${requirement.id} does not follow from its results`;
  }
  const counted = summaryOf(requirements, excluded.length, Object.keys(summary.targets ?? {}));
  const figures = (counts: typeof summary) =>
    [counts, ...Object.values(counts.targets ?? {})]
      .map((one) => [one.pass, one.partial, one.gap, one.excluded])
      .join();
  if (figures(counted) !== figures(summary)) return 'its summary does not count its statuses';

  for (const { id, verdict, atLeast, enforce, requirements: required, blockers, targets = [undefined] } of decisions) {
    const isGo = verdict === 'go' || verdict === 'go-with-waivers';
    const falls = (one: string) =>
      targets.some((target) => STATUS_RANK[standingOn(byId.get(one), target)?.status ?? 'pass'] < STATUS_RANK[atLeast]);
    const isWaived = (one: string) =>
      verdict !== 'go' && blockers.some((blocker) => blocker.id === one && blocker.waived);
    const open = [...required.filter(falls), ...blockers.map((blocker) => blocker.id)].filter((one) => !isWaived(one));
    if (isGo && open.length > 0) return `the decision "${id}" does not follow from its statuses`;
    if (enforce && !isGo && gate.verdict === 'holds') return `its gate holds though the decision "${id}" is ${verdict}`;
  }
  return followsFromFindings(gate, !!run.shard) ? undefined : "its gate's verdict does not follow from its findings";
}
