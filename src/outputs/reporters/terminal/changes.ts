import type { ReleaseChange } from '../../../model/difference.ts';
import { groupBy } from '../../../model/group-by.ts';
import { type DiffPart, needsReview, type Report } from '../../../model/report.ts';
import { changesInOrder, describeReach, diffText, signedLines, withContext } from '../../wording/changes.ts';
import { capped, indent, number, type Paint, section } from '../../wording/layout.ts';
import { oneLine, printable } from '../../wording/plain-text.ts';
import { onTargets } from '../../wording/wording.ts';

const SHOWN = 20;
const SHOWN_ROUTINE = 5;
const SHOWN_LINES = 30;

function wordDiff(diff: DiffPart[], paint: Paint): string {
  const mark = {
    same: (text: string) => text,
    removed: (text: string) => paint.red(`[-${text}-]`),
    added: (text: string) => paint.green(`{+${text}+}`),
  };
  return withContext(diff)
    .map((part) => mark[part.kind](printable(diffText(part))))
    .join('');
}

function diffLines(change: ReleaseChange, paint: Paint): string[] {
  const colours = { same: paint.dim, removed: paint.red, added: paint.green };
  const lines = capped(signedLines(change), SHOWN_LINES, ({ kind, text }) =>
    colours[kind](printable(text.slice(0, 300))),
  );
  return lines.length === 0 && change.diff ? [wordDiff(change.diff, paint)] : lines;
}

export function changeLines(change: ReleaseChange, paint: Paint): string[] {
  const { id, kind, target, message, reason } = change;
  const isWaiver = kind === 'waiver-added';
  const label = isWaiver ? paint.bold('! WAIVER ADDED') : kind;
  return [
    `${needsReview(kind) ? paint.yellow(label) : label}  ${paint.bold(oneLine(id + onTargets(target)))}  ${oneLine(message)}`,
    ...indent([
      ...describeReach(change).map((line) => oneLine(line)),
      ...diffLines(change, paint),
      ...(reason ? [`${isWaiver ? 'reason' : 'accepted'}: ${oneLine(reason)}`] : []),
    ]),
  ];
}

export function changeBlock(report: Report, paint: Paint): string[] {
  const changes = changesInOrder(report);
  const lines = [...groupBy(changes, ({ kind }) => kind)].flatMap(([kind, alike]) =>
    capped(alike, needsReview(kind) ? SHOWN : SHOWN_ROUTINE, (change) => changeLines(change, paint)),
  );
  const since = oneLine(report.run.base?.ref ?? 'the baseline');
  return section(paint.bold(`Changes since ${since} (${number(changes.length)})`), lines);
}
