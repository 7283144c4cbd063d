import type { BaselineCheck, BaselineEntry } from '../../model/baseline.ts';
import { held } from '../../model/check.ts';
import type { Assessed } from '../assess.ts';
import type { Locked } from '../baseline/locked.ts';
import { OUTCOME_RANK, STATUS_RANK } from '../ranks.ts';
import { hadFailed, lockedForm, newlyMissing, stateOf } from '../baseline/check-states.ts';
import type { Pairing } from './pairing.ts';
import type { Setback } from '../setbacks/setback.ts';

const about = ({ name, target }: Pick<BaselineCheck, 'name' | 'target'>) => ({
  check: name,
  ...(target && { target }),
});

function whyMissed(before: BaselineCheck, rose: boolean): string | undefined {
  const subject = `The ${before.signOff ? 'sign-off' : 'check'} "${before.name}"`;
  if (held(before.outcome)) return `${subject} held, and is gone.`;
  if (hadFailed(before)) return `${subject} ${before.outcome === 'error' ? 'was an error' : 'failed'}, and is gone.`;
  if (!rose && !before.signOff) return undefined;
  const lacked = before.missing.length > 0 ? `lacked ${before.missing.join('; ')}` : `was ${before.outcome}`;
  return `${subject} ${lacked}, and is gone${rose ? ', which raises the status' : ''}.`;
}

function checkSetbacks({ requirement }: Assessed, { kept, gone, added }: Pairing, rose: boolean): Setback[] {
  const { id } = requirement;
  const setbacks: Setback[] = gone.flatMap((before) => {
    const message = whyMissed(before, rose);
    const step = { id, rule: 'check-removed' as const, ...about(before), from: stateOf(before), to: 'gone' };
    return message ? [{ ...step, message, file: requirement.file, line: requirement.line }] : [];
  });
  for (const [before, check] of [...kept, ...added.map((one) => [undefined, one] as const)]) {
    const now = lockedForm(check);
    const { name, outcome, file, line } = check;
    const add = (rule: Setback['rule'], message: string, more?: Partial<Setback>) =>
      setbacks.push({
        id,
        rule,
        ...about(now),
        from: before ? stateOf(before) : 'new',
        to: stateOf(now),
        message,
        file,
        line,
        ...more,
      });
    if (now.failed) {
      if (!before?.failed)
        add('blocked-failure', `"${name}" was blocked, and an assertion failed too.`, { environmental: true });
    } else if (!before) {
      if (outcome === 'error') add('new-failure', `The new check "${name}" is an error.`);
      if (outcome === 'fail' && requirement.gap === undefined) add('new-failure', `The new check "${name}" fails.`);
    } else if (OUTCOME_RANK[outcome] < OUTCOME_RANK[before.outcome]) {
      add('regressed', `"${name}" went from ${before.outcome} to ${outcome}.`);
    } else {
      // The message shows each item as the report does, where other checks' secrets are withheld too.
      const lacking = newlyMissing(before, now).map((item) => check.missing[now.missing.indexOf(item)] ?? item);
      if (lacking.length > 0) add('regressed', `"${name}" now also lacks: ${lacking.join('; ')}.`);
    }
  }
  return setbacks;
}

/** Every way in which a requirement's own checks and clauses fall short of its entries, for one target. */
export function setbacksOf(item: Assessed, entries: BaselineEntry[], pairing: Pairing, locked: Locked): Setback[] {
  const { requirement, checks, clauses, own, standing } = item;
  const { id, file, line, gap } = requirement;
  const rose =
    pairing.gone.length > 0 &&
    entries.some(
      (entry) =>
        STATUS_RANK[own.status] > STATUS_RANK[entry.status] ||
        STATUS_RANK[standing.status] > STATUS_RANK[locked.statusOf(entry.id)],
    );
  const setbacks = checkSetbacks(item, pairing, rose);
  const add = (rule: Setback['rule'], from: string, message: string) =>
    setbacks.push({ id, rule, from, to: rule, message, file, line });

  // Where a check has dropped or gone, that finding already explains the unproven clauses.
  const explained = setbacks.length > 0 || checks.length === 0;
  const unproven = explained ? [] : clauses.filter(({ state }) => state === 'unproven').map(({ text }) => text);
  if (entries.some(({ status }) => status === 'pass')) {
    if (unproven.length > 0) {
      add('uncovered', 'pass', `It passed, and now no passing check covers ${unproven.length} of its clauses.`);
    }
    if (gap !== undefined) add('known-gap', 'pass', 'It passed, and is now marked as a known gap.');
  } else {
    const proven = entries.flatMap((entry) => entry.proven ?? []).map(({ clause }) => clause);
    for (const clause of unproven.filter((text) =>
      proven.some((known) => known.includes(text) || text.includes(known)),
    )) {
      add('uncovered', `proven: ${clause}`, `No passing check covers "${clause}" any more.`);
    }
  }
  return setbacks;
}
