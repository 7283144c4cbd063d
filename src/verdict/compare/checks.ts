import type { BaselineCheck } from '../../model/baseline.ts';
import { type CheckResult, held } from '../../model/check.ts';
import type { Reexamination, ReplayedProof } from '../../model/proof.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Assessed } from '../status/assess.ts';
import { hadFailed, lockedForm, newlyMissing, stateOf } from '../baseline/check-states.ts';
import { type BaseFailures, tokenOf } from '../baseline/known-failures.ts';
import { OUTCOME_RANK } from '../case/ranks.ts';
import { aboutCheck, type Found, type Step, stepDown } from './difference.ts';
import { describeFresh, failureChanges } from './failures.ts';
import type { Pairing } from './pairing.ts';
import type { Succession } from './proofs.ts';

function whyMissed(before: BaselineCheck, rose: boolean): string | undefined {
  const subject = `The ${before.signOff ? 'sign-off' : 'check'} "${before.name}"`;
  if (held(before.outcome))
    return `${subject} used to ${before.outcome === 'pass' ? 'pass' : 'pass in part'}, and was deleted.`;
  if (hadFailed(before))
    return `${subject} ${before.outcome === 'error' ? 'was an error' : 'failed'}, and was deleted.`;
  if (!rose && !before.signOff) return undefined;
  const lacked = before.missing.length > 0 ? `lacked ${before.missing.join('; ')}` : `was ${before.outcome}`;
  return `${subject} ${lacked}, and was deleted${rose ? ', which raises the status' : ''}.`;
}

/** How a check falls short of its line in the baseline, or of nothing if it is new. */
function fallOf({ id, gap }: Requirement, check: CheckResult, base: BaseFailures, before?: BaselineCheck): Found[] {
  const now = lockedForm(check);
  const failures = now.failures && failureChanges(id, check, before, base);
  const excuses = failures?.fresh.length ? failures.fresh.map(tokenOf).sort() : undefined;
  const { name, outcome, file, line } = check;
  const fell = (rule: Step['rule'], message: string, more?: Partial<Step>) => {
    const from = before ? stateOf(before) : 'new';
    return [stepDown({ rule, from, to: stateOf(now), excuses, file, line, ...more }, message, aboutCheck(check))];
  };
  if (now.failed) {
    const message = `"${name}" was blocked, and an assertion failed too.`;
    return before?.failed && !excuses ? [] : fell('blocked-failure', message, { environmental: true });
  }
  if (!before) {
    if (outcome === 'error') return fell('new-failure', `The new check "${name}" is an error.`);
    return outcome === 'fail' && gap === undefined ? fell('new-failure', `The new check "${name}" fails.`) : [];
  }
  if (check.source === 'junit' && hadFailed(before) && outcome === 'missing') {
    return fell('check-removed', `The test "${name}" failed, and is now skipped or has no usable result.`);
  }
  // A check that no longer gets as far as its known failures could hide any number of new ones.
  const hasCrashed = outcome === 'error' && !now.failures && !!before.failures;
  if (OUTCOME_RANK[outcome] < OUTCOME_RANK[before.outcome] || hasCrashed) {
    const fall =
      before.outcome === outcome
        ? 'no longer gets as far as its known failures'
        : `went from ${before.outcome} to ${outcome}`;
    return fell('regressed', `"${name}" ${fall}.`);
  }
  if (failures && excuses) return fell('regressed', describeFresh(check, failures));
  // The message shows each item as the report does, where other checks' secrets are withheld too.
  const lacking = newlyMissing(before, now, base.renamedFiles).map(
    (item) => check.missing[now.missing.indexOf(item)] ?? item,
  );
  return lacking.length > 0
    ? fell('regressed', `"${name}" lacks more evidence than it did (${lacking.join('; ')}).`)
    : [];
}

const isCarriedOn = ({ replay, counterExample, lost, cutShort }: ReplayedProof) =>
  replay?.outcome === 'pass' && !counterExample && !lost && !cutShort;

/** Each check that is missed, has fallen, or is new and fails. `rose` says that the status is better than it was.
 * `tried` are the base's versions of its changed checks. */
export function checkSteps(
  { requirement }: Assessed,
  { kept, gone, added }: Pairing,
  rose: boolean,
  base: BaseFailures,
  tried: ReplayedProof[],
): Found[] {
  return [
    ...gone.flatMap((before) => {
      if (before.outcome === 'pass' && tried.some((proof) => proof.name === before.name && isCarriedOn(proof))) {
        const message = `The check "${before.name}" was merged into others, which reject all that it did.`;
        return {
          kind: 'check-replaced' as const,
          message,
          ...aboutCheck(before),
          gain: `${message} Accept it with --base.`,
        };
      }
      const message = whyMissed(before, rose);
      const step: Step = { rule: 'check-removed', from: stateOf(before), to: 'gone' };
      return message ? stepDown(step, message, aboutCheck(before)) : [];
    }),
    ...kept.flatMap(([before, check]) => fallOf(requirement, check, base, before)),
    ...added.flatMap((check) => fallOf(requirement, check, base)),
  ];
}

/** The lock may lack a check that the base had, such as half of a split one. Its run on the base's evidence tells. */
export function unlockedFalls(
  { requirement }: Assessed,
  { added }: Pairing,
  passedAtBase: Map<string, Reexamination[]>,
): Found[] {
  return added.flatMap((check) => {
    const { name, target, outcome, file, line } = check;
    const hadPassed = passedAtBase
      .get(name)
      ?.some((one) => one.target === target && one.requirements.includes(requirement.id));
    if (!hadPassed || (outcome !== 'missing' && outcome !== 'partial')) return [];
    const step = { rule: 'regressed', from: 'new', to: stateOf(lockedForm(check)), file, line } as const;
    return stepDown(step, `"${name}" went from pass to ${outcome}.`, aboutCheck(check));
  });
}

/** Names each check that came, went or stands in for another. `isNamed` says that another difference already does. */
export function exchanges(pairing: Pairing, successions: Succession[], isNamed: (check: string) => boolean): Found[] {
  const heirs = new Map(pairing.replaced.map(([{ name }, heir]) => [name, heir]));
  const gone = new Map<string, { name: string; target?: string }>(pairing.gone.map((check) => [check.name, check]));
  for (const { before, successor } of successions) {
    if (!successor) gone.set(before.name, before);
    else if (successor.name !== before.name) heirs.set(before.name, successor);
  }
  const followers = new Set([...heirs.values(), ...successions.map(({ successor }) => successor)]);
  const changed = (check: { name: string; target?: string }, news: string): Found[] =>
    isNamed(check.name)
      ? []
      : [{ kind: 'check-changed', message: `The check "${check.name}" ${news}.`, ...aboutCheck(check) }];
  return [
    ...[...heirs].map(([name, heir]): Found => ({
      kind: 'check-replaced',
      message: `"${heir.name}" stands in for "${name}".`,
      ...aboutCheck(heir),
      ...(held(heir.outcome) && { gain: `The new check "${heir.name}" holds.`, gainedBy: [heir] }),
    })),
    ...[...gone.values()].filter(({ name }) => !heirs.has(name)).flatMap((check) => changed(check, 'is gone')),
    ...pairing.added
      .filter((check) => !followers.has(check))
      .flatMap((check) => changed(check, `is new to the baseline; its outcome is ${check.outcome}`)),
  ];
}
