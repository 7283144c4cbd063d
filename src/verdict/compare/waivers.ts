import type { Waiver } from '../../model/config.ts';
import type { JudgedWaiver } from '../../model/report.ts';
import type { Difference, EarlierState, State } from './difference.ts';

const termsOf = ({ requirement, by, reason, expires, targets }: Waiver) =>
  JSON.stringify([requirement, by, reason, expires, targets?.toSorted()]);
const scope = ({ targets }: Waiver) => (targets ? ` for ${targets.join(', ')}` : '');
const stateOf = ({ state, signed }: JudgedWaiver) => (signed ? `${state} and signed` : state);

/** One that was renewed or edited is listed as added, and not as removed too. */
export function waiverDifferences({ side }: EarlierState, { waivers }: State): Difference[] {
  if (!side) return [];
  const earlier = new Map<string, Waiver | JudgedWaiver>(side.config.waivers.map((old) => [termsOf(old), old]));
  const changed = waivers.flatMap((waiver): Difference[] => {
    const { requirement: id, by, reason, expires, state } = waiver;
    const old = earlier.get(termsOf(waiver));
    if (!old) {
      const flaw = state === 'active' || state === 'unneeded' ? '' : ` It is ${state}, and lifts nothing.`;
      const message = `Waived${scope(waiver)} by ${by} until ${expires}.${flaw}`;
      return [{ id, kind: 'waiver-added', message, reason }];
    }
    // Only a report says what state a waiver was in.
    if (!('state' in old) || stateOf(old) === stateOf(waiver)) return [];
    const message = `The waiver by ${by} until ${expires} was ${stateOf(old)}, and is ${stateOf(waiver)}.`;
    return [state === 'active' ? { id, kind: 'waiver-added', message, reason } : { id, kind: 'edited', message }];
  });
  const present = new Set(waivers.map(termsOf));
  const renewed = new Set(waivers.filter((one) => !earlier.has(termsOf(one))).map(({ requirement }) => requirement));
  const withdrawn = side.config.waivers
    .filter((old) => !present.has(termsOf(old)) && !renewed.has(old.requirement))
    .map((old): Difference => {
      const message = `The waiver${scope(old)} by ${old.by} is withdrawn.`;
      return { id: old.requirement, kind: 'waiver-removed', message };
    });
  return [...changed, ...withdrawn];
}
