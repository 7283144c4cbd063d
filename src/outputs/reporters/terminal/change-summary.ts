import { groupBy } from '../../../model/group-by.ts';
import type { Finding, JudgedRequirement, Report } from '../../../model/report.ts';
import { settlingCommand, summariseChange } from '../../wording/change-summary.ts';
import { capped, indent, itemSection, number, page, type Paint } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { describeFinding, describeRun, headline, waiversInForce } from '../../wording/wording.ts';
import { changeBlock, changeLines } from './changes.ts';
import { checkLines, placeSuffix } from './check-lines.ts';
import { decisionLines } from './decisions.ts';
import { diagnosticLines } from './diagnostics.ts';
import { requirementHeading } from './shortfalls.ts';

const SHOWN = 20;
const SHOWN_DETAILS = 5;
const SHOWN_WAIVERS = 2;
/** Past this, the first line has left the screen. */
const SCREEN_LINES = 20;

export function verdictLine(report: Report, paint: Paint): string {
  const { tone, text } = headline(report);
  return paint.bold({ good: paint.green, unsure: paint.yellow, bad: paint.red }[tone](oneLine(text)));
}

export function findingLine(finding: Finding, paint: Paint, lead = ''): string {
  const mark = finding.environmental ? paint.cyan('?') : paint.red('✗');
  return `${mark} ${lead}${oneLine(describeFinding(finding))}${placeSuffix(finding, paint)}`;
}

export function liftedLine(finding: Finding, paint: Paint): string {
  const how = finding.lifted?.by === 'waiver' ? 'waived' : 'accepted';
  return `${paint.yellow('~')} ${oneLine(`${how} (${finding.lifted?.reason}): ${describeFinding(finding)}`)}`;
}

/** Findings that one command settles stand together, with that command after them. */
function findingLines(findings: Finding[], report: Report, paint: Paint): string[] {
  const line = (finding: Finding) => findingLine(finding, paint, `${paint.bold(finding.rule)}  `);
  const byCommand = groupBy(findings, (finding) => settlingCommand(finding, report));
  return capped([...byCommand], SHOWN, ([command, alike]) => [
    ...capped(alike, SHOWN, line),
    `  ${command.includes('--reason') ? 'Fix it or, if it is intended, run' : 'Run'}: ${paint.cyan(oneLine(command))}`,
  ]);
}

const fallenLines = (requirement: JudgedRequirement, paint: Paint) => [
  requirementHeading(requirement, paint),
  ...indent(capped(requirement.checks, SHOWN_DETAILS, (check) => checkLines(check, [], SHOWN_DETAILS, paint))),
];

/** What a change did, with one line for all that it left as it was. */
export function renderChange(report: Report, paint: Paint): string {
  const { findings, accepted, fallen, mended, changes, decisions, diagnostics, standing } = summariseChange(report);
  const verdict = verdictLine(report, paint);
  const titled = <T>(title: string, items: T[], render: (item: T) => string | string[]) =>
    itemSection(`${title} (${number(items.length)})`, items, SHOWN, render, paint);

  const waivers = capped(waiversInForce(report), SHOWN_WAIVERS, (line) => `${paint.yellow('!')} ${oneLine(line)}`);

  const blocks = [
    [verdict, ...indent([...findingLines(findings, report, paint), ...waivers])],
    titled('New failures', fallen, (requirement) => fallenLines(requirement, paint)),
    titled('Mended failures', mended, (change) => changeLines(change, paint)),
    titled('Accepted with a reason', accepted, (finding) => liftedLine(finding, paint)),
    changeBlock({ ...report, changes }, paint),
    titled('Decisions', decisions, (decision) => decisionLines(decision, report, paint)),
    diagnosticLines(diagnostics, paint),
    [oneLine(standing), paint.dim(oneLine(describeRun(report)))],
  ];
  return page([...blocks, blocks.flat().length > SCREEN_LINES ? [verdict] : []]);
}
