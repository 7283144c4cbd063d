import { stringify } from 'csv-stringify/sync';
import { isProblem } from '../../../model/diagnostic.ts';
import type { JudgedRequirement, Report } from '../../../model/report.ts';
import { subjectsSuffix } from '../../wording/failures.ts';
import { defuse, oneLine } from '../../wording/plain-text.ts';
import { describeReported } from '../../wording/targets.ts';
import type { ReporterOptions } from '../reporter.ts';
import { siteLink } from '../../../model/site-link.ts';
import {
  describeExclusion,
  describeReasons,
  describeWaiver,
  onTargets,
  requirementOf,
  standingFindings,
} from '../../wording/wording.ts';
import { groupBy } from '../../../model/group-by.ts';

const COLUMNS = [
  'id',
  'title',
  'status',
  'reasons',
  'findings',
  'gate',
  'checks',
  'waivers',
  'owner',
  'action',
  'tags',
  'file',
  'line',
  'hash',
  'url',
  'text',
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number] | `target:${string}`, string | number>>;

/** Excel holds 32,767 characters in a cell. */
const LONGEST_CELL = 30_000;

const targetColumns = ({ targets = {} }: Report) => Object.keys(targets).map((name) => `target:${name}`);

const judgedCells = (requirement: JudgedRequirement): Row => ({
  status: requirement.status,
  reasons: [
    ...describeReasons(requirement),
    ...Object.entries(requirement.targets ?? {}).flatMap(([name, one]) =>
      'excluded' in one ? `${name}: ${describeExclusion(one.excluded)}` : [],
    ),
    ...requirement.checks.flatMap((check) => describeReported(check).map((remark) => `${check.target}: ${remark}`)),
  ].join('; '),
  checks: requirement.checks
    .map((one) => `${one.outcome}: ${one.name}${onTargets(one.target)}${subjectsSuffix(one)}`)
    .join('; '),
  waivers: requirement.waivers.map(describeWaiver).join('; '),
});

function requirementRows(report: Report, { siteUrl }: ReporterOptions): Row[] {
  const standing = standingFindings(report);
  const findings = groupBy(standing, requirementOf);
  const rows = [...report.requirements, ...(report.excluded ?? [])].map((one) => {
    const { id, title, owner, action, tags, file, line, hash, url, text } = one;
    const statuses =
      'status' in one
        ? Object.entries(one.targets ?? {}).map(([name, on]) => [
            `target:${name}`,
            'status' in on ? on.status : 'excluded',
          ])
        : targetColumns(report).map((column) => [column, 'excluded']);
    return {
      ...{ id, title, owner, action, file, line, hash, text },
      ...('status' in one ? judgedCells(one) : { status: 'excluded', reasons: describeExclusion(one) }),
      ...Object.fromEntries(statuses),
      findings: (findings.get(id) ?? []).map(({ message }) => message).join('; '),
      tags: tags.join(', '),
      url: siteLink(siteUrl, url),
    };
  });
  const removed = standing.filter(({ rule }) => rule === 'removed');
  return [...rows, ...removed.map(({ id, message }) => ({ id, status: 'removed', findings: message }))];
}

const errorRows = ({ diagnostics }: Report): Row[] =>
  diagnostics.filter(isProblem).map(({ message, hint, file, line }) => {
    return { status: 'invalid', reasons: message, action: hint, file, line };
  });

/** A row per requirement. Each carries the gate's verdict, so that no sorting or filtering can lose it. */
export function renderCsv(report: Report, options: ReporterOptions): string {
  const gate = report.run.partial ? `partial run: ${report.gate.verdict}` : report.gate.verdict;
  const rows = report.gate.verdict === 'invalid' ? errorRows(report) : requirementRows(report, options);
  return stringify(
    rows.map((row) => ({ ...row, gate })),
    {
      header: true,
      columns: [...COLUMNS, ...targetColumns(report)],
      record_delimiter: 'windows',
      escape_formulas: true,
      quoted_match: /;/,
      cast: { string: (text) => defuse(oneLine(text, LONGEST_CELL)) },
    },
  );
}
