// A report's requirements as each target sees them. What is said of one target comes from here.
import type { CheckResult } from './check.ts';
import { groupBy } from './group-by.ts';
import {
  type Blocker,
  bySeverity,
  type ExcludedRequirement,
  type Exclusion,
  type JudgedRequirement,
} from './report.ts';
import { someOf } from './some-of.ts';

const MOST_NAMES = 10;

/** Returns a function that gives the checks that count for a target. A check with no target counts for all but reports. */
export function checksByTarget<Check extends CheckResult>(checks: Check[]): (target: string | undefined) => Check[] {
  const groups = groupBy(checks, ({ target }) => target);
  return (target) => {
    const own = groups.get(target) ?? [];
    if (!groups.has(undefined) || own.some(({ source }) => source === 'report')) return own;
    return checks.filter((check) => (check.target ?? target) === target);
  };
}

/** A text that holds for these targets only. */
export const saidOf = (text: string, targets: string[]): string => `${text} (${someOf(targets, MOST_NAMES)})`;

/** Why a requirement does not apply to a target, if it does not. */
export function exclusionOn(
  requirement: JudgedRequirement | ExcludedRequirement,
  target: string,
): Exclusion | undefined {
  const standing = requirement.targets?.[target];
  if (standing) return 'excluded' in standing ? standing.excluded : undefined;
  return 'status' in requirement ? undefined : requirement;
}

/** A requirement as it stands on one target, or on several that stand alike. */
export interface Alike {
  targets: string[];
  seen: JudgedRequirement;
}

/** Returns a function that gives the requirement as one target sees it, or nothing where it does not apply. */
export function viewerOf(requirement: JudgedRequirement): (target: string) => JudgedRequirement | undefined {
  const { targets, failing, signed, ...shared } = requirement;
  const checksOn = checksByTarget(shared.checks);
  return (target) => {
    const standing = targets?.[target];
    if (!standing || !('status' in standing)) return undefined;
    const { clauses: states, ...own } = standing;
    const seen: JudgedRequirement = Object.assign({ ...shared }, own);
    seen.checks = checksOn(target);
    seen.waivers = shared.waivers.filter((waiver) => waiver.targets?.includes(target) ?? true);
    if (states) seen.clauses = shared.clauses.map(({ text, state }, at) => ({ text, state: states[at] ?? state }));
    return seen;
  };
}

/** What a check tells a reader that its target's standing does not. */
const remarksOf = ({ signOff, reported = {} }: CheckResult) => [
  signOff?.next,
  reported.waivers,
  reported.caveats,
  reported.owner,
  reported.action,
];
const hasRemarks = (check: CheckResult) => remarksOf(check).some(Boolean);

/** Groups the targets where it applies by all that a reader is told of them, worst first. With no targets it is one group. */
export function alikeTargets(requirement: JudgedRequirement, names?: string[]): Alike[] {
  const { targets, checks, waivers } = requirement;
  if (!targets) return [{ targets: [], seen: requirement }];
  const checksOn = checksByTarget(checks);
  const applying = (names ?? Object.keys(targets)).filter((name) => targets[name] && 'status' in targets[name]);
  const groups = groupBy(applying, (name) =>
    JSON.stringify([
      targets[name],
      waivers.map((waiver) => waiver.targets?.includes(name)),
      checksOn(name).filter(hasRemarks).map(remarksOf),
    ]),
  );
  const seenOn = viewerOf(requirement);
  return [...groups.values()]
    .map((group) => ({ targets: group, seen: seenOn(group[0] ?? '') ?? requirement }))
    .sort((a, b) => bySeverity(a.seen, b.seen));
}

/** The requirement as these targets alone see it. It must apply to one of them. */
export function narrowed(requirement: JudgedRequirement, names: string[] | undefined): JudgedRequirement {
  const { targets } = requirement;
  const [worst] = targets && names ? alikeTargets(requirement, names) : [];
  if (!targets || !names || !worst) return requirement;
  const checksOn = checksByTarget(requirement.checks);
  const applying = names.flatMap((name) => {
    const standing = targets[name];
    return standing && 'status' in standing ? [[name, standing] as const] : [];
  });
  const { status, failing, signed, reasons } = worst.seen;
  return Object.assign({}, requirement, {
    ...{ status, failing, signed, reasons },
    checks: [...new Set(applying.flatMap(([name]) => checksOn(name)))],
    waivers: requirement.waivers.filter((waiver) => waiver.targets?.some((name) => names.includes(name)) ?? true),
    targets: Object.fromEntries(applying),
  });
}

const hasActiveWaiver = ({ waivers }: JudgedRequirement, target?: string) =>
  waivers.some(({ state, targets }) => state === 'active' && (!target || (targets?.includes(target) ?? true)));

/** Whether waivers cover every target on which it falls short. */
export function isWaived(requirement: JudgedRequirement): boolean {
  if (!hasActiveWaiver(requirement)) return false;
  return Object.entries(requirement.targets ?? {}).every(
    ([name, standing]) => !('status' in standing) || standing.status === 'pass' || hasActiveWaiver(requirement, name),
  );
}

/** A blocker holds the facts of its worst target. This gives one for each group of targets that stand alike. */
export function blockerParts(blocker: Blocker, requirement: JudgedRequirement | undefined): Blocker[] {
  const groups = requirement && (blocker.targets?.length ?? 0) > 1 ? alikeTargets(requirement, blocker.targets) : [];
  if (groups.length < 2) return [blocker];
  return groups.map(({ targets, seen }) => {
    const { id, status, reasons, owner, action } = seen;
    const causes = blocker.causes?.flatMap((cause) => {
      const shared = cause.targets?.filter((name) => targets.includes(name));
      return shared?.length === 0 ? [] : { ...cause, targets: shared };
    });
    return { id, status, reason: reasons[0]?.message ?? '', owner, action, waived: isWaived(seen), targets, causes };
  });
}
