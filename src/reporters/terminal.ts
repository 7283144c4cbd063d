import type { Change, DiffPart, Finding, JudgedDecision, Report } from '../model/report.ts';
import { changesByKind, needsReview, withContext } from './changes.ts';
import { placeSuffix } from './check-lines.ts';
import { diagnosticLines } from './diagnostics.ts';
import { capped, indent, number, page, type Paint, paintFor, section, type TerminalOptions } from './layout.ts';
import { nextCommands } from './next-command.ts';
import { oneLine, printable } from './plain-text.ts';
import { shortfallBlocks } from './shortfalls.ts';
import {
  describeFinding,
  describeNextStep,
  describeRun,
  describeSummary,
  headline,
  standingFindings,
} from './wording.ts';

const SHOWN = 20;
const SHOWN_ROUTINE = 5;

function wordDiff(diff: DiffPart[], paint: Paint): string {
  const mark = {
    same: (text: string) => text,
    removed: (text: string) => paint.red(`[-${text}-]`),
    added: (text: string) => paint.green(`{+${text}+}`),
  };
  return withContext(diff)
    .map(({ kind, text }) => mark[kind](printable(text.replace(/\s+/g, ' '))))
    .join('');
}

function changeLines({ id, kind, message, diff, reason }: Change, paint: Paint): string[] {
  const isWaiver = kind === 'waiver-added';
  const label = isWaiver ? paint.bold('! WAIVER ADDED') : kind;
  return [
    `${needsReview(kind) ? paint.yellow(label) : label}  ${paint.bold(oneLine(id))}  ${oneLine(message)}`,
    ...indent([
      ...(diff ? [wordDiff(diff, paint)] : []),
      ...(reason ? [`${isWaiver ? 'reason' : 'accepted'}: ${oneLine(reason)}`] : []),
    ]),
  ];
}

function changeBlock(report: Report, paint: Paint): string[] {
  const title = `Changes since ${oneLine(report.run.base?.ref ?? 'the baseline')} (${number(report.changes.length)})`;
  const lines = changesByKind(report).flatMap(([kind, changes]) =>
    capped(changes, needsReview(kind) ? SHOWN : SHOWN_ROUTINE, (change) => changeLines(change, paint)),
  );
  return section(paint.bold(title), lines);
}

function decisionLines({ id, title, verdict, enforce, blockers }: JudgedDecision, paint: Paint): string[] {
  const colour = { go: paint.green, 'go-with-waivers': paint.yellow, waiting: paint.yellow, 'no-go': paint.red }[
    verdict
  ];
  const unwaivedFirst = blockers.toSorted((a, b) => Number(a.waived) - Number(b.waived));
  return [
    `${colour(verdict)}  ${paint.bold(oneLine(title))}  ${paint.dim(oneLine(id))}${enforce ? '  (enforced)' : ''}`,
    ...indent(
      capped(unwaivedFirst, SHOWN / 2, (blocker) => [
        oneLine(`${blocker.id} (${blocker.status}${blocker.waived ? ', waived' : ''}): ${blocker.reason}`),
        ...indent([oneLine(describeNextStep(blocker))].filter(Boolean)),
      ]),
    ),
  ];
}

function gateBlock(report: Report, paint: Paint): string[] {
  const { tone, text } = headline(report);
  const colour = { good: paint.green, unsure: paint.yellow, bad: paint.red }[tone];
  const standing = (finding: Finding) => {
    const mark = finding.environmental ? paint.cyan('?') : paint.red('✗');
    return `${mark} ${oneLine(describeFinding(finding))}${placeSuffix(finding, paint)}`;
  };
  const lifted = report.gate.findings.flatMap((finding) =>
    finding.lifted
      ? [
          `${finding.lifted.by === 'waiver' ? 'waived' : 'accepted'} (${finding.lifted.reason}): ${describeFinding(finding)}`,
        ]
      : [],
  );
  return [
    paint.bold(colour(oneLine(text))),
    ...indent(capped(standingFindings(report), SHOWN, standing)),
    ...indent(capped(lifted, SHOWN_ROUTINE, (line) => `${paint.yellow('~')} ${oneLine(line)}`)),
  ];
}

/** The verdict comes last, where a terminal leaves it in view. */
export function renderTerminal(report: Report, options: TerminalOptions): string {
  const paint = paintFor(options);
  const diagnostics = diagnosticLines(report.diagnostics, paint);
  if (report.gate.verdict === 'invalid') return page([diagnostics, [paint.bold(paint.red(headline(report).text))]]);

  const decisions = report.decisions.flatMap((decision) => decisionLines(decision, paint));
  const next = nextCommands(report).map(
    ({ command, purpose }, index) =>
      `${index ? '  or:' : 'Next:'} ${paint.cyan(oneLine(command))}  ${paint.dim(`# ${purpose}`)}`,
  );
  return page([
    diagnostics,
    ...shortfallBlocks(report, paint),
    changeBlock(report, paint),
    section(paint.bold('Decisions'), decisions),
    [describeSummary(report), paint.dim(oneLine(describeRun(report)))],
    gateBlock(report, paint),
    next,
  ]);
}
