import type { CheckResult } from '../../../model/check.ts';
import type { Place } from '../../../model/diagnostic.ts';
import type { JudgedRequirement, Report } from '../../../model/report.ts';
import {
  byItem,
  describeFailure,
  describeFailures,
  describeHiddenInFailures,
  failuresOf,
  subjectsSuffix,
  isOnDisk,
} from '../../wording/failures.ts';
import { settlingCommand } from '../../wording/change-summary.ts';
import { capped } from '../../wording/layout.ts';
import {
  describeExclusion,
  describeFinding,
  describeReasons,
  onTargets,
  requirementOf,
  shortOfPass,
  standingFindings,
} from '../../wording/wording.ts';
import { exclusionsIn } from '../../wording/exclusions.ts';
import { describeStandings } from '../../wording/targets.ts';

/** Something to show at a place in the repository. */
export interface Alert extends Place {
  rule: string;
  level: 'error' | 'warning' | 'note';
  /** What it is about, which stays the same when lines move. */
  subject: string;
  lines: string[];
  /** No finding is about it, or its file has not changed. */
  stood?: boolean | undefined;
}

const SHOWN_LINES = 5;

const particularsOf = (requirement: JudgedRequirement): string[] => [
  ...requirement.checks.flatMap((check) => (check.subjects?.short.length ? check.name + subjectsSuffix(check) : [])),
  ...capped(describeFailures(requirement), SHOWN_LINES, String),
  ...describeHiddenInFailures(requirement),
];

/** An alert at the line of evidence of each failure that has one, new ones first. */
function failureAlerts(check: CheckResult, id: string, isGated: boolean): Alert[] {
  return failuresOf(check)
    .flatMap(byItem)
    .flatMap((failure): Alert | [] => {
      const { title, items, state, assertion } = failure;
      if (!failure.at) return [];
      const at = isOnDisk(failure.at, check) ? failure.at : assertion?.file ? assertion : check;
      return {
        rule: 'check-failed',
        // A known failure would otherwise be marked on every pull request.
        level: state === 'known' ? 'note' : isGated ? 'error' : 'warning',
        stood: !isGated,
        subject: JSON.stringify([id, check.name, check.target, title, items[0]?.item]),
        lines: [describeFailure(failure), `${id}: ${check.name}${onTargets(check.target)}${subjectsSuffix(check)}`],
        file: at.file?.replace(/!\/.*/s, ''),
        // A member of an archive is not in the repository, so the archive stands for it.
        line: at.file?.includes('!/') ? undefined : at.line,
      };
    });
}

/** Worst first. Only what fails the run is an `error`. */
export function alertsOf(report: Report): Alert[] {
  const diagnostics = report.diagnostics.map(({ code, severity, message, hint, file, line, untouched }): Alert => {
    return { rule: code, level: severity, subject: message, lines: [message, hint], file, line, stood: untouched };
  });
  const requirements = new Map(report.requirements.map((requirement) => [requirement.id, requirement]));
  const standing = standingFindings(report);
  const gated = new Set(standing.map(requirementOf));
  const short = shortOfPass(report);
  const inEvidence = new Map(
    short.map(({ id, checks }) => [id, checks.flatMap((check) => failureAlerts(check, id, gated.has(id)))]),
  );
  const findings = standing.flatMap((finding): Alert[] => {
    const id = requirementOf(finding) ?? '';
    const requirement = requirements.get(id);
    const { file, line } = finding.file ? finding : (requirement ?? finding);
    const alert: Alert = {
      rule: `gate/${finding.rule}`,
      level: finding.environmental && report.gate.exitCode !== 3 ? 'warning' : 'error',
      subject: [
        finding.id ?? finding.file,
        finding.rule === 'guard-eased' ? finding.message : finding.check,
        ...(finding.target ? [finding.target] : []),
      ].join(' '),
      lines: [
        describeFinding(finding),
        ...(requirement ? particularsOf(requirement) : []),
        ...(report.run.base ? [`To settle it: ${settlingCommand(finding, report)}`] : []),
      ],
      file,
      line,
    };
    // GitHub shows only the first few alerts, so each finding is followed by one line of the evidence behind it.
    return [alert, ...(inEvidence.get(id)?.splice(0, 1) ?? [])];
  });
  const waivers = report.changes
    .filter(({ kind }) => kind === 'waiver-added')
    .map(({ id, message, reason = '' }): Alert => {
      const { file, line } = requirements.get(id) ?? {};
      return { rule: 'waiver-added', level: 'warning', subject: id, lines: [`${id}: ${message}`, reason], file, line };
    });
  const shortfalls = short
    .filter(({ id }) => !gated.has(id))
    .map((requirement): Alert => {
      const { id, status, failing, file, line } = requirement;
      const level = failing ? 'warning' : 'note';
      const lines = [
        `${id} is ${status === 'gap' ? 'a gap' : status}.`,
        describeStandings(requirement),
        ...describeReasons(requirement).slice(0, SHOWN_LINES),
      ];
      return { rule: `status/${status}`, level, subject: id, lines, file, line, stood: true };
    });
  const exclusions = exclusionsIn(report).map((one): Alert => {
    const { file, line } = one;
    const subject = one.id + onTargets(one.target);
    const lines = [`${subject}: ${describeExclusion(one)}`];
    return { rule: 'status/excluded', level: 'note', subject, lines, file, line };
  });

  const all =
    report.gate.verdict === 'invalid'
      ? diagnostics
      : [findings, waivers, diagnostics, shortfalls, ...inEvidence.values(), exclusions].flat();
  return ['error', 'warning', 'note'].flatMap((wanted) => all.filter(({ level }) => level === wanted));
}
