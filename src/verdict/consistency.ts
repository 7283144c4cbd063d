import { broke, type CheckResult, held } from '../model/check.ts';
import type { Gate, JudgedRequirement, Report, Standing, Status } from '../model/report.ts';
import { checksByTarget } from '../model/targets.ts';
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

/** Where every target is another project, the checks of this one count for none of them, but they can lower the status. */
function isWorstOfTargets(requirement: JudgedRequirement, standings: Standing[], hasOwnPart: boolean): boolean {
  const { status, checks } = requirement;
  if (!hasOwnPart) return standings.length > 0 && worstOf(standings).status === status;
  const own = checks.filter(({ target }) => target === undefined).map(({ outcome }) => outcome);
  const isBare = own.length + standings.length === 0;
  const best = isBare || own.some(broke) ? 'gap' : own.every((outcome) => outcome === 'pass') ? 'pass' : 'partial';
  return [best, ...standings.map((one) => one.status)].every(
    (limit) => STATUS_RANK[status] <= STATUS_RANK[limit as Status],
  );
}

function followsFromResults(
  requirement: JudgedRequirement,
  byId: Map<string, JudgedRequirement>,
  hasOwnPart: boolean,
): boolean {
  const targets = requirement.targets ? Object.keys(requirement.targets) : [undefined];
  const standings = targets.flatMap((target) => standingOn(requirement, target) ?? []);
  if (!isWorstOfTargets(requirement, standings, hasOwnPart && !!requirement.targets)) return false;
  const checksOn = checksByTarget(requirement.checks);
  return targets.every((target) => {
    const stated = standingOn(requirement, target);
    if (!stated) return true;
    const has = (wanted: string) => stated.reasons.some(({ kind }) => kind === wanted);
    const checks = checksOn(target);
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
  targets: allTargets = {},
}: Report): string | undefined {
  const byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  if (byId.size < requirements.length) return 'it lists a requirement twice';
  const hasOwnPart = Object.keys(allTargets).length > 0 && Object.values(allTargets).every(({ report }) => report);
  for (const requirement of requirements) {
    const check = requirement.checks.find(isBetterThanRecords);
    if (check) return `the outcome of "${check.name}" does not follow from what it recorded`;
    const cut = requirement.checks.find(listsTooFewFailures);
    if (cut) return `"${cut.name}" lists fewer failures than it recorded`;
    if (!followsFromResults(requirement, byId, hasOwnPart))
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
    const waived = new Set(verdict === 'go' ? [] : blockers.filter((one) => one.waived).map((one) => one.id));
    const open = [...required.filter(falls), ...blockers.map((blocker) => blocker.id)].filter(
      (one) => !waived.has(one),
    );
    if (isGo && open.length > 0) return `the decision "${id}" does not follow from its statuses`;
    if (enforce && !isGo && gate.verdict === 'holds') return `its gate holds though the decision "${id}" is ${verdict}`;
  }
  return followsFromFindings(gate, !!run.shard) ? undefined : "its gate's verdict does not follow from its findings";
}
