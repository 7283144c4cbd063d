import type { Assertion, CheckResult, Outcome } from '../../model/check.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { shellWord } from '../../model/escape.ts';
import { describeState, type JudgedSignOff, lapsesSoon, type SignOffDetail } from '../../model/sign-off.ts';
import type { FiledRecord, SignOff } from '../../model/sign-off-record.ts';
import type { Records } from './examine.ts';
import { type Question, standingSignOffs } from './standing.ts';

function commandFor(who: string[], given: JudgedSignOff[], { requirement, authority }: Question, target?: string) {
  const globs = given
    .filter(({ by, state }) => who.includes(by) && state !== 'bad-signature')
    .flatMap(({ about }) => about);
  return [
    `upheld sign ${shellWord(requirement.id)} --as ${who.length === 1 ? who.map(shellWord).join() : 'NAME'}`,
    ...(target ? [`--target ${shellWord(target)}`] : []),
    ...new Set(globs.map(({ glob }) => `--about ${shellWord(glob)}`)),
    '--note "…"',
    ...(authority.signed ? ['--key FILE'] : []),
  ].join(' ');
}

const assertionOf = ({ by, verdict, note }: JudgedSignOff): Assertion => ({
  label: verdict === 'approve' ? `approved by ${by}` : `rejected by ${by}: ${note}`,
  passed: verdict === 'approve',
  ...{ matcher: 'toBe', expected: 'approve', actual: verdict },
});

/** To pass over a rejection that has lost its signature would be to let anyone lift it. */
function faultOf(given: JudgedSignOff[], malformed: Records['malformed'], by: string[]): CheckResult['error'] {
  const [broken] = malformed;
  if (broken) return { message: `The sign-off is malformed: ${broken.fault}.`, file: broken.file };
  const doubtful = given.find(
    (one) =>
      one.state === 'bad-signature' ||
      (one.verdict === 'reject' && by.includes(one.by) && /^(unsigned|other-project)$/.test(one.state)),
  );
  if (!doubtful) return undefined;
  const what = doubtful.verdict === 'reject' ? 'rejection' : 'approval';
  return {
    message: `The ${what} by ${doubtful.by} cannot be trusted: ${describeState(doubtful)}.`,
    file: doubtful.file,
  };
}

/** What one rule comes to for one requirement. `missing` goes into the lock, so it names no date and no signer. */
export function ruleResult(
  bearing: FiledRecord<SignOff>[],
  malformed: Records['malformed'],
  question: Question,
  target?: string,
): Omit<CheckResult, 'name'> {
  const { line = 1, quorum = 1, validDays, covers } = question.rule;
  const by = [...new Set(question.rule.by)];
  const given = standingSignOffs(bearing, question);
  const inState = (wanted: JudgedSignOff['state']) => given.filter(({ state }) => state === wanted);
  const [current, rejected] = [inState('current'), inState('rejected')];
  const error = faultOf(given, malformed, by);

  let outcome: Outcome = current.length >= quorum ? 'pass' : 'missing';
  if (inState('unverified').length > 0) outcome = 'blocked';
  if (rejected.length > 0) outcome = 'fail';
  if (error) outcome = 'error';

  // Sorting puts an approval with no last day at the end.
  const until =
    outcome === 'pass'
      ? current
          .map((one) => one.until)
          .sort()
          .at(-quorum)
      : undefined;
  const lasting = current.filter((one) => !lapsesSoon(one.until, question.now)).map((one) => one.by);
  const counted = outcome === 'pass' ? lasting : current.map((one) => one.by);
  const who = rejected.length > 0 ? rejected.map((one) => one.by) : by.filter((name) => !counted.includes(name));
  const isOwed = outcome === 'missing' || outcome === 'fail' || lapsesSoon(until, question.now);
  const signOff: SignOffDetail = {
    ...{ by, quorum, ...(validDays !== undefined && { validDays }), given },
    ...(isOwed && { next: { who, command: commandFor(who, given, question, target) } }),
    ...(until && { until }),
  };

  const owed = Array.from(
    { length: outcome === 'missing' ? Math.min(quorum, by.length + 1) - current.length : 0 },
    (_, index) => (quorum === 1 ? 'approval' : `approval ${current.length + index + 1} of ${quorum}`),
  );
  return {
    ...{ file: CONFIG_FILE, line, outcome },
    assertions: [...rejected, ...current].map(assertionOf),
    receipts: bearing
      .filter(({ file }) => given.some((one) => one.file === file))
      .map(({ file, sha256, size }) => ({ kind: 'read', path: file, sha256, size })),
    missing: owed.map((approval) => `${approval} by ${by.toSorted().join(' or ')}`),
    ...(outcome === 'blocked' && { blocked: 'ssh-keygen, which verifies signatures, cannot be run' }),
    ...{ ...(error && { error }), ...(covers && { covers }), ...(target && { target }) },
    source: 'sign-off',
    signOff,
  };
}
