import { CONFIG_FILE, type Decision } from '../../model/config.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { someOf } from '../../model/some-of.ts';
import type { Case, Side } from '../case/case.ts';
import { wholeReachOf } from '../case/reach.ts';

/** The requirements that a decision rested on and no longer does: a new pattern, ID or `refines` has left them out. */
function leftOut(before: Decision, earlier: Side, now: Decision, present: Side): string[] {
  const [reached, reaches] = [wholeReachOf(before, earlier), wholeReachOf(now, present)];
  return present.requirements
    .filter(({ id, was }) => !reaches.has(id) && [id, ...was].some((known) => reached.has(known)))
    .map(({ id }) => id);
}

/** A decision that asks less is pointed out, even while it comes to the same verdict and so is no finding. */
export function easedDecisions(given: Case): Diagnostic[] {
  const { base, config } = given;
  if (!base) return [];
  return base.config.decisions.flatMap((before) => {
    const now = config.decisions.find(({ id }) => id === before.id);
    if (!now) return [];
    const lost = leftOut(before, base, now, given);
    const ways = [
      before.atLeast === 'pass' && now.atLeast === 'partial' && 'settles for partial',
      now.targets &&
        (before.targets ?? Object.keys(base.config.targets ?? {})).some((name) => !now.targets?.includes(name)) &&
        'judges fewer targets',
      lost.length > 0 && `no longer rests on ${someOf(lost)}`,
    ].filter(Boolean);
    if (ways.length === 0) return [];
    const message = `This change eases the decision "${before.id}": it ${ways.join(', and ')}.`;
    return warning('decision-eased', message, 'Have its owner review that.', { file: CONFIG_FILE, line: now.line });
  });
}
