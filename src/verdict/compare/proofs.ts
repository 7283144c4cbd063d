import { type CheckResult, denialOf, held } from '../../model/check.ts';
import { groupPairs } from '../../model/group-by.ts';
import type { ChangedProofs, CounterExample, Proof, ReplayedProof } from '../../model/proof.ts';
import { someOf } from '../../model/some-of.ts';
import type { Assessed } from '../status/assess.ts';
import type { TargetName } from '../case/case.ts';
import type { Pairing } from './pairing.ts';
import { aboutCheck, type Found, stepDown } from './difference.ts';

const SHOWN = 3;
const REST = 'what is left';
const brief = ({ fingerprint }: Pick<Proof, 'fingerprint'>) => `proof ${fingerprint.slice(0, 16)}`;

/** A proof of the base, and what has taken its place. */
export interface Succession {
  before: ReplayedProof;
  successor?: CheckResult | undefined;
  now?: Proof | undefined;
}

/** Returns a function that gives the changed proofs of one requirement for one target. */
export function indexProofs({ before = [], now = [] }: Partial<ChangedProofs> = {}) {
  function byId<T extends Proof>(all: T[]) {
    const groups = groupPairs(all.flatMap((proof) => proof.requirements.map((id) => [id, proof] as const)));
    return (ids: string[], target: TargetName) =>
      ids
        .flatMap((id) => groups.get(id) ?? [])
        .filter((proof) => target === undefined || (proof.target ?? target) === target);
  }
  const earlier = byId(before);
  const present = byId(now);
  return ({ requirement: { id, was } }: Assessed, target: TargetName): ChangedProofs => ({
    before: earlier([id, ...was], target),
    now: present([id], target),
  });
}

/** By name, else by an equal proof, else as the lock pairs them, else with any new check. */
export function successionsOf({ checks }: Assessed, proofs: ChangedProofs, pairing: Pairing): Succession[] {
  const named = (name?: string) => checks.find((check) => check.name === name);
  const fresh = proofs.now.filter(({ name }) => !proofs.before.some((before) => before.name === name));
  return proofs.before.map((before) => {
    const successor =
      named(before.name) ??
      named(fresh.find(({ fingerprint }) => fingerprint === before.fingerprint)?.name) ??
      pairing.replaced.find(([{ name }]) => name === before.name)?.[1] ??
      (pairing.gone.some(({ name }) => name === before.name) ? undefined : named(fresh[0]?.name));
    return { before, successor, now: proofs.now.find(({ name }) => name === successor?.name) };
  });
}

/** An assertion with no label is known only by its matcher, which tells a reader nothing. */
function describeRejection({ fails, lacks, when = 'on this change' }: CounterExample): string {
  if (fails.length === 0) return `lacks ${someOf(lacks, SHOWN)} ${when}`;
  const labels = fails.filter((label) => !/^(not\.)?to[A-Z]\w*$/.test(label));
  return `fails ${when}${labels.length > 0 ? ` (${someOf(labels, SHOWN)})` : ''}`;
}

/** How the base's proof is stricter than what follows it, if it is. */
function softening(
  { name, counterExample, lost, cutShort }: ReplayedProof,
  id: string,
  heir: string,
): string | undefined {
  if (counterExample && (counterExample.only?.includes(id) ?? true)) {
    return `The old check "${name}" ${describeRejection(counterExample)}; ${heir} ${counterExample.passes && heir !== REST ? 'passes' : 'does not'}.`;
  }
  if (!lost) return undefined;
  const why = cutShort ? `Trials reached their budget after ${cutShort.tried}, before they could` : 'Trials could not';
  return `The old check "${name}" asked for ${someOf(lost, SHOWN)}, and ${heir} does not. ${why} show that this is harmless.`;
}

/** Where the base's proof could not be compared with its successor. One that was an error already may be mended freely. */
function unsettled(
  { name, replay }: ReplayedProof,
  pairing: Pairing,
): { message: string; environmental?: true } | undefined {
  if (!replay || replay.outcome === 'blocked') {
    const cause = replay?.blocked ? ` It was denied ${denialOf(replay.blocked)}.` : '';
    return {
      message: `The check "${name}" has changed, and its old version could not be run here.${cause}`,
      environmental: true,
    };
  }
  const locked = [...pairing.kept, ...pairing.replaced].find(([before]) => before.name === name)?.[0];
  if (replay.outcome !== 'error' || locked?.outcome === 'error') return undefined;
  return {
    message:
      `The old check "${name}" is an error on this change, so it cannot be compared with the new one. ${replay.error?.message ?? ''}`.trim(),
  };
}

/** Where the base's proof rejects what the checks that follow it accept. `others` are the steps found so far. */
export function proofSteps(item: Assessed, successions: Succession[], pairing: Pairing, others: Found[]): Found[] {
  const { id } = item.requirement;
  return successions.flatMap(({ before, successor, now }): Found[] => {
    const { name, replay, isRenamed, cutShort } = before;
    const from = brief(before);
    if (isRenamed) return [];
    if (!successor) {
      // A check that only lacked evidence hid nothing, unless the requirement passes without it.
      const hides = replay && (held(replay.outcome) || replay.outcome === 'fail' || item.standing.status === 'pass');
      const message = hides && !others.some(({ check }) => check === name) && softening(before, id, REST);
      const step = { rule: 'check-removed', from, to: 'gone' } as const;
      return message ? [stepDown(step, `A check was deleted. ${message}`, aboutCheck(before))] : [];
    }
    const { outcome, file, line, target = before.target } = successor;
    if (outcome === 'error' || outcome === 'blocked') return [];
    const about = aboutCheck({ name: successor.name, target });
    const softer = softening(before, id, successor.name === name ? 'the new one' : `"${successor.name}"`);
    const fault = softer ? { message: softer } : unsettled(before, pairing);
    const step = { rule: 'check-softened', from, to: now ? brief(now) : 'no proof', file, line } as const;
    if (fault) return [stepDown({ ...step, environmental: fault.environmental }, fault.message, about)];
    const note = `Trials of "${name}" reached their budget after ${cutShort?.tried}. They found no counter-example.`;
    return cutShort ? [{ kind: 'check-changed', message: note, ...about }] : [];
  });
}
