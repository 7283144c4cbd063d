// What every output says of single targets, and of those that are other projects.
import type { CheckResult } from '../../model/check.ts';
import { groupPairs } from '../../model/group-by.ts';
import type { ReportFacts } from '../../model/project-report.ts';
import { remembering } from '../../model/remembering.ts';
import type { Blocker, Counts, JudgedRequirement, Report } from '../../model/report.ts';
import { someOf } from '../../model/some-of.ts';
import { alikeTargets, blockerParts, saidOf } from '../../model/targets.ts';
import { count, number } from './layout.ts';
import { oneLine } from './plain-text.ts';
import { describeCounts, describeExcluded, describeNextStep } from './wording.ts';

/** With more targets than this, a line groups them by status. */
const MOST_APART = 6;
const DAY = 86_400_000;

/** Two words beside a status that another project reported. */
export function reportedMark({ reported }: CheckResult): string | undefined {
  if (reported?.waivers) return 'waived there';
  return reported?.caveats && 'with a caveat';
}

/** Why another project's status may mean less than it seems, and who acts there. */
export function describeReported({ reported = {} }: CheckResult): string[] {
  const { waivers = [], caveats = [], owner, action } = reported;
  return [
    ...waivers.map(
      ({ by, expires, reason }) =>
        `Waived in that project by ${by} until ${expires}, which lifts nothing here: ${reason}`,
    ),
    ...caveats,
    ...(owner || action ? [`In that project, ${describeNextStep({ owner, action })}`] : []),
  ];
}

/** For outputs that have no links or layout of their own. */
export function reportedLines(check: CheckResult): string[] {
  const { reasons = [], moreFailures, url } = check.reported ?? {};
  return [
    ...(moreFailures ? [`Its report has ${count(moreFailures, 'more failure')}.`] : []),
    ...(check.failures ? [] : reasons),
    ...describeReported(check),
    ...(url && check.outcome !== 'pass' ? [`See ${url}`] : []),
  ];
}

/** "server: pass; web: not applicable", or nothing without targets. */
export function describeStandings({ targets = {}, checks }: JudgedRequirement, mostNames = MOST_APART): string {
  const marks = new Map(checks.filter(reportedMark).map((check) => [check.target, ` (${reportedMark(check)})`]));
  const words = Object.entries(targets).map(([name, standing]) => {
    return ['status' in standing ? standing.status + (marks.get(name) ?? '') : 'not applicable', name] as const;
  });
  if (words.length <= MOST_APART) return words.map(([word, name]) => `${name}: ${word}`).join('; ');
  return [...groupPairs(words)].map(([word, names]) => `${someOf(names, mostNames)}: ${word}`).join('; ');
}

/** Who acts next: for each target that falls short, where they differ. */
export function describeNextSteps(requirement: JudgedRequirement): string {
  const short = alikeTargets(requirement).filter(({ seen }) => seen.status !== 'pass');
  const steps = [...groupPairs(short.map(({ seen, targets }) => [describeNextStep(seen), targets]))];
  if (steps.every(([step]) => step === describeNextStep(requirement))) return describeNextStep(requirement);
  return steps.flatMap(([step, groups]) => (step ? saidOf(step, groups.flat()) : [])).join('; ');
}

const requirementsById = remembering(({ requirements }: Report) => new Map(requirements.map((one) => [one.id, one])));

/** A blocker, once for each group of its targets that stand alike. */
export const partsOf = (blocker: Blocker, report: Report): Blocker[] =>
  blockerParts(blocker, requirementsById(report).get(blocker.id));

export function describeAge(startedAt: string, now: string): string {
  const days = Math.floor((Date.parse(now) - Date.parse(startedAt)) / DAY);
  return days < 1 ? 'under a day old' : `${count(days, 'day')} old`;
}

/** "2 new, 5 known". An older report does not say which its failures are. */
export function describeFailureCounts({ failures }: ReportFacts): string {
  const { new: fresh = 0, known = 0, unknown = 0 } = failures ?? {};
  const parts = Object.entries({ new: fresh, known, 'not marked new or known': unknown }).filter(([, total]) => total);
  return parts.map(([word, total]) => `${number(total)} ${word}`).join(', ') || 'none';
}

/** A target's counts and, where it is another project, the state of its report. */
export function describeTarget(name: string, counts: Counts, { targets, run }: Report): string {
  const facts = targets?.[name]?.report;
  const figures = describeCounts(counts) + describeExcluded(counts);
  if (!facts) return figures;
  if (facts.unusable) return `${figures}. ${facts.unusable}`;
  const { startedAt = '', commit, differs = [] } = facts;
  const made = `Its report is ${describeAge(startedAt, run.startedAt)}${commit ? `, of commit ${commit.slice(0, 7)}` : ''}.`;
  return [`${figures}. Failures: ${describeFailureCounts(facts)}.`, made, ...differs].join(' ');
}

/** A line for each target. */
export const describeTargets = (report: Report): string[] =>
  Object.entries(report.run.shard ? {} : (report.summary.targets ?? {})).map(([name, counts]) =>
    oneLine(`${name}: ${describeTarget(name, counts, report)}`, 600),
  );
