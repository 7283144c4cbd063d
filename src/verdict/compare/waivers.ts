import type { Waiver } from '../../model/config.ts';
import type { Change, JudgedWaiver } from '../../model/report.ts';

const termsOf = ({ requirement, by, reason, expires, targets }: Waiver) =>
  JSON.stringify([requirement, by, reason, expires, targets?.toSorted()]);
const scope = ({ targets }: Waiver) => (targets ? ` for ${targets.join(', ')}` : '');

/** One that was renewed or edited is listed as added, and not as removed too. */
export function waiverChanges(waivers: JudgedWaiver[], earlier: Waiver[]): Change[] {
  const [known, present] = [new Set(earlier.map(termsOf)), new Set(waivers.map(termsOf))];
  const added = waivers.filter((waiver) => !known.has(termsOf(waiver)));
  const removed = earlier.filter(
    (old) => !present.has(termsOf(old)) && !added.some(({ requirement }) => requirement === old.requirement),
  );
  return [
    ...added.map((waiver): Change => {
      const { requirement: id, by, reason, expires, state } = waiver;
      const flaw = state === 'active' || state === 'unneeded' ? '' : ` It is ${state}, and lifts nothing.`;
      return { id, kind: 'waiver-added', message: `Waived${scope(waiver)} by ${by} until ${expires}.${flaw}`, reason };
    }),
    ...removed.map((old): Change => ({
      id: old.requirement,
      kind: 'waiver-removed',
      message: `The waiver${scope(old)} by ${old.by} is withdrawn.`,
    })),
  ];
}
