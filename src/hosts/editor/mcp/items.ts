import { describeExpected } from '../../../model/assertion-words.ts';
import type { CheckResult } from '../../../model/check.ts';
import { type Diagnostic, formatPlace, isProblem, Refusal } from '../../../model/diagnostic.ts';
import type { Change, Finding, JudgedRequirement, Report } from '../../../model/report.ts';
import { describeSubjects } from '../../../model/subjects.ts';
import { withContext } from '../../../outputs/wording/changes.ts';
import { describeItem, failuresOf, unprovenSubjects } from '../../../outputs/wording/failures.ts';
import { headline } from '../../../outputs/wording/wording.ts';
import { brief } from './pages.ts';

const DIFF_MARKS = { same: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };

export const diagnosticItem = ({ code, severity, message, hint, ...place }: Diagnostic) => ({
  kind: severity,
  code,
  message: brief(message, 500),
  hint: brief(hint),
  at: formatPlace(place) || undefined,
});

export const findingItem = ({ rule, id, check, target, message, lifted }: Finding) => ({
  kind: 'finding',
  ...{ rule, id, check: check && brief(check), target, message: brief(message, 600), liftedBy: lifted?.by },
});

export const changeItem = ({ kind, id, check, target, message, diff, reason }: Change) => ({
  kind: 'change',
  ...{ change: kind, id, check: check && brief(check), target, message: brief(message, 500) },
  diff:
    diff &&
    brief(
      withContext(diff)
        .map((part) => DIFF_MARKS[part.kind].join(part.text))
        .join(''),
      1000,
    ),
  reason: reason && brief(reason),
});

export const shortfallItem = (requirement: JudgedRequirement) => ({
  kind: 'requirement',
  ...{ id: requirement.id, status: requirement.status, failing: requirement.failing, at: formatPlace(requirement) },
  reasons: requirement.reasons.slice(0, 3).map(({ kind, message }) => brief(`${kind}: ${message}`)),
});

/** A check, then each thing that it failed or lacked. */
export function checkItems(result: CheckResult): object[] {
  const { outcome, target, blocked, error, receipts, output } = result;
  const check = brief(result.name);
  const examined = result.subjects && brief(describeSubjects(result.subjects));
  const read = receipts.flatMap((receipt) => (receipt.kind === 'read' ? receipt.path : []));
  return [
    {
      kind: 'check',
      check,
      outcome,
      target,
      examined,
      hidden: result.hidden && brief(result.hidden.join(', ')),
      at: formatPlace(result),
      read: brief(read.join(', ')) || undefined,
    },
    ...failuresOf(result).map(({ title, state, items, at, assertion }) => ({
      kind: 'failed-assertion',
      check,
      label: brief(title),
      state,
      at: assertion && formatPlace(assertion),
      evidence: at && formatPlace(at),
      expected: assertion && brief(describeExpected(assertion), 500),
      actual: brief(items.map(describeItem).join(', ') || (assertion?.actual ?? ''), 500) || undefined,
      message: assertion?.message && brief(assertion.message),
    })),
    ...unprovenSubjects(result).map(({ name, outcome }) => ({ kind: 'subject', check, name: brief(name), outcome })),
    ...(error ? [{ kind: 'check-error', check, message: brief(error.message, 1000), at: formatPlace(error) }] : []),
    ...(blocked ? [{ kind: 'blocked', check, resource: brief(blocked) }] : []),
    ...result.missing.map((what) => ({ kind: 'missing', check, what: brief(what) })),
    ...(output ? [{ kind: 'output', check, text: brief(output.slice(-600), 1200) }] : []),
  ];
}

/** What every answer says of the run behind it. An invalid one has nothing to say but its errors. */
export function runFacts(report: Report) {
  const { gate, run, summary, diagnostics } = report;
  if (gate.verdict === 'invalid') throw new Refusal(...diagnostics.filter(isProblem));
  const { targets, ...counts } = summary;
  // A run of some requirements cannot say that the gate holds.
  const verdict = run.partial && gate.verdict === 'holds' ? 'not-judged' : gate.verdict;
  return { ranAt: run.startedAt, gate: verdict, headline: brief(headline(report).text), summary: counts };
}
