import { broke, type CheckResult, type Failure, type Outcome, type Subjects } from '../../model/check.ts';
import { permalink } from '../../model/permalink.ts';
import type { Reported } from '../../model/project-report.ts';
import type { JudgedRequirement } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { leastHeld } from '../../model/subjects.ts';

/** The rest is on the other project's site. */
const MOST_KEPT = 20;
const MOST_REASONS = 3;

/** What the checks of one report have in common. */
export interface Origin {
  target: string;
  file: string;
  /** The other project's site, with a closing slash. */
  url: string | undefined;
  today: string;
  /** Makes a text of the report fit to show: short, and with no secret. */
  show(text: string): string;
}

const resultOf = ({ target, file }: Origin, outcome: Outcome, missing: string[]): CheckResult => ({
  name: 'reported status',
  file,
  line: 1,
  outcome,
  assertions: [],
  receipts: [],
  missing,
  target,
  source: 'report',
});

export const missingCheck = (origin: Origin, reason: string): CheckResult => resultOf(origin, 'missing', [reason]);

/** A test case and an older report list no failures, so their failed assertions stand in. No value is copied. */
export function failuresIn({ name, outcome, assertions, failures }: CheckResult): Failure[] {
  if (failures?.length) return failures;
  if (!broke(outcome)) return [];
  const failed = assertions.filter(({ passed }) => !passed);
  if (failed.length === 0) return [{ label: name, count: 1 }];
  return failed.map(({ subject, label, at }) => ({ subject, label: label || name, count: 1, at }));
}

function shownFailure({ subject, label, item, count, state, at }: Failure, { show }: Origin): Failure {
  return {
    ...(subject !== undefined && { subject: show(subject) }),
    label: show(label),
    ...(item !== undefined && { item: show(item) }),
    count,
    ...(state && { state }),
    ...(at && { elsewhere: { file: show(at.file), line: at.line } }),
  };
}

const shownSubjects = ({ noun, held, total, short }: Subjects, { show }: Origin): Subjects => ({
  noun: show(noun),
  held,
  total,
  short: short.slice(0, MOST_KEPT).map(({ name, outcome }) => ({ name: show(name), outcome })),
});

/** Only the ID comes from the report, and it is escaped, so a link cannot leave the configured site. */
function linkTo({ id, permalinkFolder }: JudgedRequirement, site: string): string {
  const isPlain = /^[\p{L}\p{N}~][\p{L}\p{M}\p{N}._~-]*$/u.test(permalinkFolder ?? '');
  return site + permalink(id.toWellFormed(), undefined, isPlain ? permalinkFolder : undefined);
}

function shortfallOf(theirs: JudgedRequirement, ours: Requirement, { show, today }: Origin): Reported {
  const { clauses, owner, action } = theirs;
  const waivers = theirs.waivers
    .filter(({ state, expires }) => (state === 'active' || state === 'unneeded') && expires >= today)
    .slice(0, MOST_REASONS)
    .map(({ by, reason, expires }) => ({ by: show(by), reason: show(reason), expires: show(expires) }));
  const isCutAlike =
    clauses.length === ours.clauses.length && clauses.every(({ text }, at) => text === ours.clauses[at]);
  return {
    ...(isCutAlike && clauses.length > 1 && { clauses: clauses.map(({ state }) => state) }),
    ...(waivers.length > 0 && { waivers }),
    ...(owner && owner !== ours.owner && { owner: show(owner) }),
    ...(action && action !== ours.action && { action: show(action) }),
  };
}

/** A requirement's status in another project's report, as a check of this one. `caveats` mark a pass. */
export function reportedCheck(theirs: JudgedRequirement, ours: Requirement, origin: Origin, caveats: string[]) {
  const { status, checks } = theirs;
  const isFailing = status === 'gap' && (theirs.failing || checks.some(({ outcome }) => broke(outcome)));
  const given = theirs.reasons.slice(0, MOST_REASONS).map(({ message }) => origin.show(message));
  const reasons = given.length > 0 || status === 'pass' ? given : ['Its report gives no reason'];
  const outcome = isFailing ? 'fail' : status === 'gap' ? 'missing' : status;
  const check = resultOf(origin, outcome, isFailing || status === 'pass' ? [] : reasons);

  const subjects = leastHeld(checks);
  if (subjects) check.subjects = shownSubjects(subjects, origin);
  const reported: Reported = status === 'pass' ? {} : shortfallOf(theirs, ours, origin);
  if (origin.url) reported.url = linkTo(theirs, origin.url);
  if (status === 'pass' && (theirs.signed || (checks.length > 0 && checks.every(({ signOff }) => signOff))))
    reported.signed = true;
  if (status !== 'gap' && caveats.length > 0) reported.caveats = caveats;
  if (isFailing) {
    const failures = checks.flatMap(failuresIn).sort((a, b) => Number(b.state === 'new') - Number(a.state === 'new'));
    reported.reasons = reasons;
    if (failures.length > 0) check.failures = failures.slice(0, MOST_KEPT).map((one) => shownFailure(one, origin));
    if (failures.length > MOST_KEPT) reported.moreFailures = failures.length - MOST_KEPT;
  }
  check.reported = reported;
  return check;
}
