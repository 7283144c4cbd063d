import { describeExpected, isUnlabelled } from '../../model/assertion-words.ts';
import { type Assertion, broke, type CheckResult, denialOf, held, type Outcome } from '../../model/check.ts';
import { type Clause, type Reason, REASON_KINDS, type Standing } from '../../model/report.ts';
import { describeSubjects } from '../../model/subjects.ts';

export interface StatusFacts {
  checks: CheckResult[];
  children: (Standing & { id: string })[];
  clauses: Clause[];
  stale: boolean;
  gap?: string | undefined;
  /** The parameters of its text that have no value. */
  blanks?: string[] | undefined;
}

const MOST_LISTED = 5;

function listed(items: string[]): string {
  const more = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join('; ') + (more > 0 ? `; and ${more} more` : '');
}

/** A longer value is left to the evidence. Cutting it short could leave a part of a secret. */
const LONGEST_VALUE = 60;

/** A label may read as a claim, such as "over the limit", so it is quoted and the two values follow it. */
function whereItFailed(assertion: Assertion, checkName: string): string {
  const { label, actual } = assertion;
  const place = isUnlabelled(label) || label === checkName ? '' : ` at "${label}"`;
  const expected = describeExpected(assertion);
  const fits = [expected, actual].every((value) => value && value.length <= LONGEST_VALUE && !value.includes('\n'));
  return fits ? `${place}: expected ${expected}, actual ${actual}` : place;
}

/** A missing item may give its own cause after a colon. In a sentence, that goes in brackets. */
function withCauseInBrackets(item: string): string {
  const [what, ...causes] = item.split(': ');
  return causes.length > 0 && !item.includes('(') ? `${what} (${causes.join(', ')})` : item;
}

function checkReason(check: CheckResult): Reason | undefined {
  const { name, outcome, assertions, error, missing, blocked, present, subjects } = check;
  const named = `"${name}"${subjects?.total ? ` (${describeSubjects(subjects)})` : ''}`;
  if (outcome === 'pass') return undefined;
  if (check.source === 'report') {
    const message = listed(check.reported?.reasons ?? missing);
    return { kind: outcome === 'fail' ? 'failed' : 'missing', message };
  }
  if (outcome === 'error')
    return { kind: 'error', message: `${named} ended in an error. ${error?.message ?? 'It could not be run.'}` };
  if (outcome === 'blocked') {
    const alsoFailed = assertions.some(({ passed }) => !passed) ? ', and an assertion failed too' : '';
    return { kind: 'blocked', message: `${named} was blocked${alsoFailed}: ${denialOf(blocked ?? '')}` };
  }
  if (outcome === 'fail' && check.signOff) {
    const rejecters = check.signOff.given.filter(({ state }) => state === 'rejected').map(({ by }) => by);
    return { kind: 'failed', message: `It was rejected by ${rejecters.join(' and ')}` };
  }
  if (outcome === 'fail' && subjects?.short.length) {
    const short = listed(subjects.short.map((subject) => subject.name));
    return { kind: 'failed', message: `"${name}" holds for ${describeSubjects(subjects)}, but not for ${short}` };
  }
  if (outcome === 'fail') {
    const first = assertions.find(({ passed }) => !passed);
    return { kind: 'failed', message: `${named} failed${first ? whereItFailed(first, name) : ''}` };
  }
  const items = listed(missing.map(withCauseInBrackets));
  if (check.signOff) return { kind: 'missing', message: `It is waiting for ${items}` };
  const isShort = present && present.found < present.of;
  const lacks = isShort ? `found ${present.found} of ${present.of} required items. Missing` : 'lacks evidence';
  return { kind: 'missing', message: `${named} ${lacks}: ${items}` };
}

const childOutcome = ({ failing, status }: Standing): Outcome =>
  failing ? 'fail' : status === 'gap' ? 'missing' : status;

const childReason = (child: Standing & { id: string }): Reason => ({
  kind: 'child',
  message: `Its child ${child.id} ${child.failing ? 'failed' : child.status === 'gap' ? 'is a gap' : 'is partial'}`,
});

/** The one place where a status is decided. The first rule that applies wins. */
export function standingOf({ checks, children, clauses, stale, gap, blanks }: StatusFacts): Standing {
  const outcomes = [...checks.map(({ outcome }) => outcome), ...children.map(childOutcome)];
  const reasonsFrom = (relevant: (outcome: Outcome) => boolean): Reason[] => [
    ...checks.filter(({ outcome }) => relevant(outcome)).flatMap((check) => checkReason(check) ?? []),
    ...children.filter((child) => relevant(childOutcome(child))).map(childReason),
  ];
  const sorted = (reasons: Reason[]) =>
    reasons.sort((a, b) => REASON_KINDS.indexOf(a.kind) - REASON_KINDS.indexOf(b.kind));

  if (outcomes.some(broke)) return { status: 'gap', reasons: sorted(reasonsFrom(broke)), failing: true };

  const reasons = reasonsFrom((outcome) => outcome !== 'pass');
  if (gap !== undefined) reasons.push({ kind: 'known-gap', message: gap || 'A known gap' });
  if (blanks)
    reasons.push({
      kind: 'missing',
      message: `Its text has blanks. Under \`params\`, give a value for ${listed(blanks)}`,
    });
  if (!outcomes.some(held)) {
    if (outcomes.length === 0) reasons.push({ kind: 'unchecked', message: 'It has no check yet' });
    return { status: 'gap', reasons: sorted(reasons) };
  }

  const unproven = clauses.filter(({ state }) => state !== 'proven').map(({ text }) => `"${text}"`);
  // Another project's report gives its own reasons for what is unproven.
  if (unproven.length > 0 && !checks.some(({ source }) => source === 'report')) {
    const share =
      clauses.length > 1 ? `It has ${clauses.length - unproven.length} of ${clauses.length} clauses proven. ` : '';
    // Quoting the only clause would just repeat the requirement.
    const isInPart = clauses.length === 1 && checks.some(({ outcome, covers }) => outcome === 'partial' && !covers);
    const message = isInPart
      ? 'No check has proven all of it yet'
      : `${share}No passing check covers ${listed(unproven)}`;
    reasons.push({ kind: 'uncovered', message });
  }
  if (stale)
    reasons.push({
      kind: 'stale',
      message: 'Its text has changed, and nobody has confirmed that its checks still prove it',
    });
  if (reasons.length > 0) return { status: 'partial', reasons: sorted(reasons) };
  const signed =
    checks.every(({ source, reported }) => source === 'sign-off' || reported?.signed) &&
    children.every((child) => child.signed);
  return { status: 'pass', reasons, ...(signed && { signed }) };
}
