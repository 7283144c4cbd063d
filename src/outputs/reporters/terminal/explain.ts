import type { CheckResult, Receipt } from '../../../model/check.ts';
import { formatPlace } from '../../../model/diagnostic.ts';
import type { Finding, JudgedRequirement, Report } from '../../../model/report.ts';
import { readable } from '../../../model/readable.ts';
import { describeReceipt } from '../../wording/checks.ts';
import { checkLines, hanging } from './check-lines.ts';
import { capped, count, indent, itemSection, page, type Paint } from '../../wording/layout.ts';
import { STOPPED } from '../../wording/failures.ts';
import { oneLine } from '../../wording/plain-text.ts';
import { findingsOn, remedies } from '../../wording/remedies.ts';
import { describeNextSteps } from '../../wording/targets.ts';
import { requirementHeading } from './shortfalls.ts';
import { describeExclusion, describeReasons, describeRun, describeWaiver } from '../../wording/wording.ts';

const SHOWN = 50;
const WHOLE = Infinity;

function receiptLines(receipt: Receipt): string[] {
  const { verb, subject, result } = describeReceipt(receipt);
  const line = `${verb.toLowerCase()} ${oneLine(subject)}`;
  if (receipt.kind === 'read') return [`${line}, ${result}, SHA-256 ${oneLine(receipt.sha256)}`];
  if (receipt.kind === 'page') return [`${line} in a browser`];
  const printed =
    receipt.kind === 'run' ? Object.entries({ 'stdout:': receipt.stdout, 'stderr:': receipt.stderr }) : [];
  return [`${line}: ${result}`, ...indent(printed.flatMap(([label, text]) => (text ? hanging(label, text) : [])))];
}

function evidenceLines(check: CheckResult, paint: Paint): string[] {
  const { assertions, receipts, covers = [], notes = [], omitted } = check;
  const held = assertions.filter(({ passed }) => passed);
  return [
    ...checkLines(check, held, SHOWN, paint),
    ...indent([
      ...(check.stopped ? [STOPPED] : []),
      ...notes.map(({ label, value }) => oneLine(`note: ${label}: ${value}`)),
      ...covers.map((quote) => `covers "${oneLine(quote)}"`),
      ...capped(receipts, SHOWN, receiptLines),
      ...(omitted
        ? [`not recorded: ${count(omitted.assertions, 'assertion')}, ${count(omitted.receipts, 'receipt')}`]
        : []),
    ]),
  ];
}

function relationLines({ refines, children, was, tags, codeTags }: JudgedRequirement): string[] {
  const tagged = (wanted: string) => codeTags.filter(({ role }) => role === wanted).map(formatPlace);
  const relations = {
    refines,
    'refined by': children,
    formerly: was,
    tags,
    'implemented at': tagged('implements'),
    'tested at': tagged('verifies'),
  };
  return Object.entries(relations).flatMap(([name, values]) => (values.length ? `${name}: ${values.join(', ')}` : []));
}

const findingLine = (finding: Finding) =>
  `${finding.message}${finding.lifted ? ` (lifted: ${finding.lifted.reason})` : ''}`;

export function renderExplanation(requirement: JudgedRequirement, report: Report, paint: Paint): string {
  const block = (title: string, lines: string[]) =>
    itemSection(title, lines, SHOWN, (line) => oneLine(line, WHOLE), paint);
  const { id, text, clauses, checks, waivers, targets = {}, accepted = [] } = requirement;
  const nextStep = describeNextSteps(requirement);
  return page([
    [requirementHeading(requirement, paint)],
    indent([oneLine(readable(text), WHOLE)]),
    block(
      'Targets',
      Object.entries(targets).map(
        ([name, one]) => `${name}: ${'status' in one ? one.status : describeExclusion(one.excluded)}`,
      ),
    ),
    block(
      'Clauses',
      clauses.map(({ state, text: clause }, index) => `#${index + 1}  ${state.padEnd(8)}  ${clause}`),
    ),
    block('Reasons', describeReasons(requirement)),
    itemSection('Checks', checks, SHOWN, (check) => evidenceLines(check, paint), paint),
    block('Against the baseline', findingsOn(id, report).map(findingLine)),
    block(
      'Accepted',
      accepted.map(({ date, rule, reason }) => `${date}, ${rule}: ${reason}`),
    ),
    block('Waivers', waivers.map(describeWaiver)),
    block('Related', relationLines(requirement)),
    block('To make it pass', [
      ...remedies(requirement, report).map((step) => `- ${step}`),
      ...(nextStep ? [nextStep] : []),
    ]),
    [paint.dim(oneLine(describeRun(report)))],
  ]);
}

export const renderExplanations = (report: Report, paint: Paint): string =>
  [
    ...report.requirements.map((requirement) => renderExplanation(requirement, report, paint)),
    ...(report.excluded ?? []).map((one) =>
      page([
        [
          oneLine(`${one.id}  ${formatPlace(one)}`),
          ...indent([readable(one.text), describeExclusion(one)].map((line) => oneLine(line, WHOLE))),
        ],
      ]),
    ),
  ].join('\n');
