import { describeExpected } from '../../../model/assertion-words.ts';
import { type CheckResult, denialOf, type Receipt } from '../../../model/check.ts';
import { formatPlace, isProblem } from '../../../model/diagnostic.ts';
import type { Report } from '../../../model/report.ts';
import { describeSignOff } from '../../../model/sign-off.ts';
import { describeSubjects } from '../../../model/subjects.ts';
import { describeReceipt } from '../../wording/checks.ts';
import { exclusionsIn } from '../../wording/exclusions.ts';
import { describeFailure, describeUnproven, failuresOf, titleOf, unprovenSubjects } from '../../wording/failures.ts';
import { printable } from '../../wording/plain-text.ts';
import { describeTargets, describeStandings, reportedLines } from '../../wording/targets.ts';
import * as wording from '../../wording/wording.ts';

/** Excel holds 32,767 characters in a cell, and 1,048,576 rows in a sheet. */
const LONGEST_CELL = 30_000;
const MOST_ROWS = 1_000_000;

type Value = string | number | undefined;

export interface Sheet {
  name: string;
  /** Each with its width. */
  columns: Record<string, number>;
  rows: Value[][];
}

function cell(value: Value): Value {
  if (typeof value !== 'string') return value;
  const text = printable(value);
  const cut = text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL).toWellFormed()}…` : text;
  // A spreadsheet reads _x0041_ as A.
  return cut.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_') || undefined;
}

function sheet(name: string, columns: Sheet['columns'], all: Value[][]): Sheet {
  const rows = all.slice(0, MOST_ROWS).map((row) => row.map(cell));
  if (all.length > MOST_ROWS) rows.push([`… and ${all.length - MOST_ROWS} more`]);
  return { name, columns, rows };
}

const lines = (items: string[]) => items.join('\n');

function requirementsSheet(report: Report): Sheet {
  const gate = `${report.run.partial ? 'partial run: ' : ''}${report.gate.verdict}`;
  const columns = {
    ID: 24,
    Title: 28,
    Status: 10,
    'Sign-offs alone': 18,
    Reasons: 48,
    Text: 64,
    Targets: 18,
    Waivers: 32,
  };
  const rows = report.requirements.map((one) => [
    ...[one.id, one.title, one.status, one.signed && 'yes', lines(wording.describeReasons(one)), one.text],
    ...[describeStandings(one, Infinity), lines(one.waivers.map(wording.describeWaiver))],
    ...[one.owner, one.action, one.tags.join(', '), formatPlace(one), one.hash, gate],
  ]);
  const errors = report.gate.verdict === 'invalid' ? report.diagnostics.filter(isProblem) : [];
  return sheet('Requirements', { ...columns, Owner: 14, Action: 32, Tags: 16, Source: 28, 'SHA-256': 68, Gate: 12 }, [
    ...rows,
    ...errors.map((error) => [undefined, formatPlace(error), 'invalid', undefined, error.message]),
  ]);
}

function findingsOf(check: CheckResult): string[] {
  const { signOff, subjects, assertions, missing, blocked, error } = check;
  const failed = failuresOf(check).map(
    (one) => `FAILED: ${describeFailure(one)}${one.at ? `, at ${formatPlace(one.at)}` : ''}`,
  );
  const held = assertions
    .filter(({ passed }) => passed)
    .map((one) => `held: ${titleOf(one)}: expected ${describeExpected(one)}, actual ${one.actual}`);
  return [
    ...(subjects ? [describeSubjects(subjects)] : []),
    ...unprovenSubjects(check).map(describeUnproven),
    ...(signOff?.given.map(describeSignOff) ?? [...failed, ...held]),
    ...missing.map((item) => `missing: ${item}`),
    ...reportedLines(check),
    ...(blocked ? [`denied: ${denialOf(blocked)}`] : []),
    ...(error ? [`error: ${error.message}`] : []),
  ];
}

function receiptCells(receipt: Receipt): Value[] {
  const { subject, result } = describeReceipt(receipt);
  return receipt.kind === 'read' ? [subject, undefined, receipt.sha256, receipt.size] : [subject, result];
}

function runSheet(report: Report): Sheet {
  return sheet('Run', { Subject: 24, Finding: 110 }, [
    ['Gate', wording.headline(report).text],
    ...wording.standingFindings(report).map((finding) => ['Finding', wording.describeFinding(finding)]),
    ['Totals', wording.describeSummary(report)],
    ...describeTargets(report).map((line) => ['Target', line]),
    ...report.decisions.map(({ title, verdict }) => ['Decision', `${title}: ${verdict}`]),
    ['Commit', report.run.commit ?? 'none'],
    ['Run', wording.describeRun(report)],
    ['Started', report.run.startedAt],
    ['Upheld', report.run.upheld],
  ]);
}

/** Each row opens with the check that it is about. */
function sheetByCheck(report: Report, name: string, columns: Sheet['columns'], rowsOf: typeof checkRows): Sheet {
  const rows = report.requirements.flatMap(({ id, checks }) =>
    checks.flatMap((check) => rowsOf(check).map((cells) => [id, check.name, check.target, ...cells])),
  );
  return sheet(name, { Requirement: 24, Check: 36, Target: 12, ...columns }, rows);
}

const checkRows = (check: CheckResult): Value[][] => [
  [check.outcome, check.source ?? 'check', lines(findingsOf(check)), formatPlace(check)],
];

const failureRows = ({ failures = [] }: CheckResult): Value[][] =>
  failures.map(({ subject, label, item, count, state, elsewhere, at = elsewhere }) => {
    return [subject, label, item, count, state, at && formatPlace(at)];
  });

const evidenceRows = ({ receipts, signOff }: CheckResult): Value[][] => [
  ...receipts.map((receipt) => [receipt.kind, ...receiptCells(receipt)]),
  ...(signOff?.given ?? []).flatMap(({ attachments }) =>
    attachments.map(({ path, sha256 }) => ['attachment', path, undefined, sha256]),
  ),
];

export function workbookSheets(report: Report): Sheet[] {
  // A cell holds a few hundred failures at most, and can't be filtered.
  const ofFailure = { Subject: 48, Assertion: 28, Item: 28, Count: 8, State: 8, Place: 32 };
  const failures = sheetByCheck(report, 'Failures', ofFailure, failureRows);
  return [
    requirementsSheet(report),
    sheetByCheck(report, 'Checks', { Outcome: 12, Kind: 10, Findings: 90, Source: 32 }, checkRows),
    ...(failures.rows.length > 0 ? [failures] : []),
    sheetByCheck(report, 'Evidence', { Receipt: 12, Subject: 56, Result: 14, 'SHA-256': 68, Bytes: 10 }, evidenceRows),
    sheet(
      'Exclusions',
      { ID: 24, Title: 28, Target: 12, Reason: 48, By: 14, Signed: 10, Text: 64 },
      exclusionsIn(report).map((one) => [
        one.id,
        one.title,
        one.target,
        one.reason,
        one.by,
        one.signed ? 'yes' : 'no',
        one.text,
      ]),
    ),
    runSheet(report),
  ];
}
