import { groupBy } from '../../model/group-by.ts';
import type { ReportFacts } from '../../model/project-report.ts';
import type { Finding, JudgedRequirement, Report } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { someOf } from '../../model/some-of.ts';
import type { ReportedResults } from '../../model/proof.ts';
import type { Project } from '../project.ts';
import { type Counterpart, counterpartsIn } from './counterparts.ts';
import type { ReportTarget } from './open-report.ts';
import { failuresIn, missingCheck, type Origin, reportedCheck } from './reported-check.ts';
import { presentStandard, standardDifferences } from './standard-differences.ts';

const LACKS =
  'Its report lacks this requirement. The project may have an older version of the standard, or select only part of it.';
const REWORDED = 'Its report is for a different text of this requirement.';

function countFailures(counterparts: Counterpart[]): ReportFacts['failures'] {
  const checks = counterparts.flatMap((one) => ('checks' in one && one.status === 'gap' ? one.checks : []));
  const counts = { new: 0, known: 0, unknown: 0 };
  for (const { state, count } of checks.flatMap(failuresIn)) counts[state ?? 'unknown'] += count;
  return counts;
}

/** What else a reader should know before relying on a status of that project. */
function caveatsOf({ checks, targets = {} }: JudgedRequirement, objection: Finding | undefined): string[] {
  const exclusions = Object.entries(targets).flatMap(([name, one]) =>
    'excluded' in one ? `${name} (${one.excluded.reason})` : [],
  );
  const isRelayed = checks.some(({ source }) => source === 'report');
  return [
    ...(objection ? [`The project's own gate fails on it. ${objection.message}`] : []),
    ...(exclusions.length > 0 ? [`The project excludes it on ${someOf(exclusions)}.`] : []),
    ...(isRelayed ? ["The project took this status from another project's report."] : []),
  ];
}

/** Says so where a report has none of the requirements, which is most often a wrong `standard`. */
export function prefixFault(report: Report, { report: file, standard }: ReportTarget): string {
  const names = Object.keys(report.standards ?? {});
  const under = standard === undefined ? '' : ` under the prefix "${standard}"`;
  const hint =
    names.length > 0
      ? `Its standards are ${someOf(names)}. Set this target's \`standard\` to the right one, or have the project add it.`
      : 'Have the project add the standard.';
  return `${file} has none of these requirements${under}. ${hint}`;
}

/** The result of each requirement by a usable report, or nothing if it has none of them. */
export function takeStatuses(report: Report, target: ReportTarget, origin: Origin, project: Project) {
  const counterparts = counterpartsIn(report, project.requirements, target.standard);
  if (counterparts.size === 0) return undefined;
  const open = report.gate.findings.filter(
    ({ lifted, rule }) => !lifted && rule !== 'decision' && rule !== 'baseline-behind',
  );
  const findings = groupBy(open, ({ id }) => id);
  const taken: ReportedResults = { checks: new Map(), excluded: new Map() };
  const counted: Counterpart[] = [];
  const differences = new Map<string, string[]>();

  function differencesFor(ours: Requirement, theirs: Counterpart): string[] {
    const key = `${ours.standard} ${theirs.standard}`;
    const found =
      differences.get(key) ??
      standardDifferences(report, theirs.standard, presentStandard(project, ours.standard), project.root, origin.show);
    differences.set(key, found);
    return found;
  }

  function take(ours: Requirement, theirs: Counterpart): void {
    counted.push(theirs);
    if ('checks' in theirs) {
      const caveats = caveatsOf(theirs, findings.get(theirs.id)?.[0]).map(origin.show);
      taken.checks.set(ours.id, reportedCheck(theirs, ours, origin, [...differencesFor(ours, theirs), ...caveats]));
    } else if (findings.has(theirs.id)) {
      const reason = `The project excludes it, but its own gate has not accepted that: ${origin.show(theirs.reason)}`;
      taken.checks.set(ours.id, missingCheck(origin, reason));
    } else {
      taken.excluded.set(ours.id, { reason: origin.show(theirs.reason), by: origin.show(theirs.by), reported: true });
    }
  }

  const lacking = missingCheck(origin, LACKS);
  for (const ours of project.requirements) {
    if (!project.applies(ours.id, origin.target)) continue;
    const theirs = counterparts.get(ours.id);
    if (theirs?.hash === ours.hash) take(ours, theirs);
    else if (!theirs) taken.checks.set(ours.id, lacking);
    else taken.checks.set(ours.id, missingCheck(origin, [REWORDED, ...differencesFor(ours, theirs)].join(' ')));
  }
  const differs = [...new Set([...differences.values()].flat())];
  return { ...taken, failures: countFailures(counted), ...(differs.length > 0 && { differs }) };
}
