import type { CheckResult } from '../../model/check.ts';
import type { Report } from '../../model/report.ts';
import { describeState, type JudgedSignOff } from '../../model/sign-off.ts';
import type { Value } from '../../outputs/site/markup/markup.ts';
import { badge, type FileLinks, linkTo, table } from './parts.ts';

function givenCells(given: JudgedSignOff, links: FileLinks): Value[] {
  const { verdict, by, date, signed, note, file, attachments } = given;
  return [
    `${verdict === 'approve' ? 'Approved' : 'Rejected'} by ${by} on ${date.slice(0, 10)}, ${signed ? 'signed' : 'unsigned'} (${describeState(given)})`,
    [
      note,
      ['\n', links.proof(file, 'The record')],
      attachments.map(({ path }) => ['\nAttached: ', links.evidence(path)]),
    ],
  ];
}

function rowsOf(id: string, { signOff, outcome, target }: CheckResult, links: FileLinks): Value[][] {
  if (!signOff) return [];
  const { by, quorum, given } = signOff;
  const subject = [linkTo(id), target && ` on ${target}`];
  const rule = [badge(outcome), `\nNeeds ${by.length > 1 ? `${quorum} of ${by.join(', ')}` : by.join('')}`];
  if (given.length === 0) return [[subject, rule, 'Nobody has signed off yet.', '']];
  return given.map((one) => [subject, rule, ...givenCells(one, links)]);
}

/** Each sign-off that a rule asks for, given or not. False for a project that has no such rule. */
export function signOffTable({ requirements }: Report, links: FileLinks): Value {
  const rows = requirements.flatMap(({ id, checks }) => checks.flatMap((check) => rowsOf(id, check, links)));
  return table({ Requirement: 20, Outcome: 18, 'Sign-off': 30, Note: 32 }, rows);
}
