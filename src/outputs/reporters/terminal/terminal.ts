import type { Report } from '../../../model/report.ts';
import { changeBlock } from './changes.ts';
import { findingLine, liftedLine, renderChange, verdictLine } from './change-summary.ts';
import { decisionLines } from './decisions.ts';
import { isAboutChange } from '../../wording/change-summary.ts';
import { diagnosticLines } from './diagnostics.ts';
import { capped, indent, count, page, type Paint, section } from '../../wording/layout.ts';
import { nextCommands } from './next-command.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { describeTargets } from '../../wording/targets.ts';
import { shortfallBlocks } from './shortfalls.ts';
import {
  describeExclusion,
  describeRun,
  describeSummary,
  headline,
  standingFindings,
  waiversInForce,
} from '../../wording/wording.ts';
import { groupBy } from '../../../model/group-by.ts';

const SHOWN = 20;
const SHOWN_ROUTINE = 5;

/** By reason, since one entry often takes in hundreds. */
function exclusionLines({ excluded = [] }: Report): string[] {
  return capped([...groupBy(excluded, describeExclusion)], SHOWN_ROUTINE, ([why, all]) =>
    oneLine(`${all.length === 1 ? all[0]?.id : count(all.length, 'requirement')}: ${why}`),
  );
}

/** To a newcomer, "the gate holds" could mean that everything passes. */
function whatHoldingMeans({ summary }: Report): string {
  const open = summary.partial + summary.gap;
  if (open === 0) return '';
  return ` Nothing got worse, though ${count(open, 'requirement')} ${open === 1 ? 'does' : 'do'} not pass yet.`;
}

function gateBlock(report: Report, paint: Paint): string[] {
  const lifted = report.gate.findings.filter((finding) => finding.lifted);
  return [
    verdictLine(report, paint) + (headline(report).tone === 'good' ? whatHoldingMeans(report) : ''),
    ...indent(capped(standingFindings(report), SHOWN, (finding) => findingLine(finding, paint))),
    ...indent(capped(waiversInForce(report), SHOWN, (line) => `${paint.yellow('!')} ${oneLine(line)}`)),
    ...indent(capped(lifted, SHOWN_ROUTINE, (finding) => liftedLine(finding, paint))),
  ];
}

/** The verdict comes last, where a terminal leaves it in view. */
export function renderTerminal(report: Report, paint: Paint): string {
  if (isAboutChange(report)) return renderChange(report, paint);
  const diagnostics = diagnosticLines(report.diagnostics, paint);
  if (report.gate.verdict === 'invalid') return page([diagnostics, [verdictLine(report, paint)]]);

  const decisions = report.decisions.flatMap((decision) => decisionLines(decision, report, paint));
  const next = nextCommands(report).map(
    ({ command, purpose }, index) =>
      `${index ? '  or:' : 'Next:'} ${paint.cyan(oneLine(command))}  ${paint.dim(`# ${purpose}`)}`,
  );
  const unmarkedHint = report.unmarked && !report.run.shard ? paint.dim(' (upheld list --unmarked)') : '';
  return page([
    diagnostics,
    ...shortfallBlocks(report, paint),
    section(paint.bold('Not applicable'), exclusionLines(report)),
    changeBlock(report, paint),
    section(paint.bold('Decisions'), decisions),
    [
      describeSummary(report) + unmarkedHint,
      ...indent(describeTargets(report)),
      paint.dim(oneLine(describeRun(report))),
    ],
    gateBlock(report, paint),
    next,
  ]);
}
