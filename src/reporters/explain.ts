import type { CheckResult, Receipt } from '../model/check.ts';
import { formatPlace } from '../model/diagnostic.ts';
import type { Finding, JudgedRequirement, Reason, Report } from '../model/report.ts';
import { checkLines, hanging } from './check-lines.ts';
import { capped, count, indent, page, type Paint, paintFor, section, type TerminalOptions } from './layout.ts';
import { oneLine } from './plain-text.ts';
import { requirementHeading } from './shortfalls.ts';
import {
  describeNextStep,
  describeReasons,
  describeRun,
  describeWaiver,
  failedAssertions,
  requirementOf,
} from './wording.ts';

const SHOWN = 50;
const WHOLE = Infinity;

const findingsOn = (id: string, { gate }: Report) => gate.findings.filter((each) => requirementOf(each) === id);

function checkRemedies(check: CheckResult): string[] {
  const named = `"${check.name}" (${formatPlace(check)})`;
  const labels = failedAssertions(check).map(({ label, matcher }) => label || matcher);
  return [
    ...(check.outcome === 'fail' ? [`Make ${named} hold${labels.length ? `: ${labels.join(', ')}` : ''}.`] : []),
    ...(check.outcome === 'error' ? [`Mend ${named}, which did not reach a result.`] : []),
    ...(check.outcome === 'blocked'
      ? [`Run ${named} where this is granted: ${check.blocked}. "upheld preflight" shows what the sandbox grants.`]
      : []),
    ...check.missing.map((item) => `Supply what is missing: ${item}`),
  ];
}

/** What would make it pass, a step for each thing that stands in the way. */
export function remedies(requirement: JudgedRequirement, report: Report): string[] {
  const { id, reasons, checks, clauses, gap } = requirement;
  const has = (wanted: Reason['kind']) => reasons.some(({ kind }) => kind === wanted);
  const isStale = findingsOn(id, report).some(({ rule }) => rule === 'stale');
  // While a check falls short, an unproven clause may be one that it will prove.
  const uncovered = has('uncovered') && checks.every(({ outcome }) => outcome === 'pass') ? clauses : [];
  return [
    ...checks.flatMap(checkRemedies),
    ...(has('unchecked') ? [`Write a check: upheld init --check ${id}`] : []),
    ...uncovered.filter(({ state }) => state !== 'proven').map(({ text }) => `Add a check that covers "${text}"`),
    ...reasons.filter(({ kind }) => kind === 'child').map(({ message }) => `${message}; make it pass.`),
    ...(isStale ? [`Confirm that the checks prove the new text, then: upheld accept ${id} --reason "…"`] : []),
    ...(gap === undefined
      ? []
      : [`Close the known gap, then remove the gap attribute at ${formatPlace(requirement)}.`]),
  ];
}

function receiptLines(receipt: Receipt): string[] {
  switch (receipt.kind) {
    case 'read':
      return [`read ${oneLine(receipt.path)}, ${count(receipt.size, 'byte')}, SHA-256 ${oneLine(receipt.sha256)}`];
    case 'exists':
      return [`looked for ${oneLine(receipt.path)}: ${receipt.exists ? 'present' : 'absent'}`];
    case 'glob':
      return [`searched ${oneLine(receipt.pattern)}: ${count(receipt.matches, 'file')}`];
    case 'page':
      return [`opened ${oneLine(receipt.path)} in a browser`];
    case 'run': {
      const streams = (['stdout', 'stderr'] as const).filter((stream) => receipt[stream]);
      return [
        `ran ${oneLine(receipt.command.join(' '))}: exit code ${receipt.exitCode ?? 'none'}`,
        ...indent(streams.flatMap((stream) => hanging(`${stream}:`, receipt[stream]))),
      ];
    }
  }
}

function evidenceLines(check: CheckResult, paint: Paint): string[] {
  const { assertions, receipts, covers = [], omitted } = check;
  const failedFirst = assertions.toSorted((a, b) => Number(a.passed) - Number(b.passed));
  return [
    ...checkLines(check, failedFirst, SHOWN, paint),
    ...indent([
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

export function renderExplanation(requirement: JudgedRequirement, report: Report, options: TerminalOptions): string {
  const paint = paintFor(options);
  const block = (title: string, lines: string[]) =>
    section(
      paint.bold(title),
      capped(lines, SHOWN, (line) => oneLine(line, WHOLE)),
    );
  const { id, text, clauses, checks, waivers } = requirement;
  const nextStep = describeNextStep(requirement);
  return page([
    [requirementHeading(requirement, paint)],
    indent([oneLine(text, WHOLE)]),
    block(
      'Clauses',
      clauses.map(({ state, text: clause }) => `${state.padEnd(8)}  ${clause}`),
    ),
    block('Reasons', describeReasons(requirement)),
    section(
      paint.bold('Checks'),
      capped(checks, SHOWN, (check) => evidenceLines(check, paint)),
    ),
    block('Against the baseline', findingsOn(id, report).map(findingLine)),
    block('Waivers', waivers.map(describeWaiver)),
    block('Related', relationLines(requirement)),
    block('To make it pass', [
      ...remedies(requirement, report).map((step) => `- ${step}`),
      ...(nextStep ? [nextStep] : []),
    ]),
    [paint.dim(oneLine(describeRun(report)))],
  ]);
}
