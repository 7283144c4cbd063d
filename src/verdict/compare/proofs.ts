import { broke, type CheckResult } from '../../model/check.ts';
import { groupBy } from '../../model/group-by.ts';
import type { ChangedProofs, Proof, ReplayedProof } from '../../model/proof.ts';
import type { Assessed } from '../status/assess.ts';
import type { TargetName } from '../case/case.ts';
import { OUTCOME_RANK } from '../case/ranks.ts';
import type { Pairing } from './pairing.ts';
import { aboutCheck, type Found, stepDown } from './difference.ts';

const SHOWN = 3;
const brief = ({ fingerprint }: Pick<Proof, 'fingerprint'>) => `proof ${fingerprint.slice(0, 16)}`;

/** A proof of the base, and what has taken its place. */
export interface Succession {
  before: ReplayedProof;
  successor?: CheckResult | undefined;
  now?: Proof | undefined;
}

/** Returns a function that gives the changed proofs of one requirement for one target. */
export function indexProofs({ before, now }: ChangedProofs = { before: [], now: [] }) {
  function byId<T extends Proof>(all: T[]) {
    const groups = groupBy(
      all.flatMap((proof) => proof.requirements.map((id) => ({ id, proof }))),
      ({ id }) => id,
    );
    return (ids: string[], target: TargetName) =>
      ids
        .flatMap((id) => groups.get(id) ?? [])
        .map(({ proof }) => proof)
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

function shortfallOf({ outcome, assertions, missing }: CheckResult): string {
  const failed = assertions
    .filter(({ passed }) => !passed)
    .map(({ label, matcher, expected, actual }) => `${label || matcher} (expected ${expected}, actual ${actual})`);
  return outcome === 'fail'
    ? `fails: ${failed.slice(0, SHOWN).join('; ')}`
    : `lacks: ${missing.slice(0, SHOWN).join('; ')}`;
}

function lostDemands({ demands }: Proof, successors: Proof[]): string[] {
  const left = successors.flatMap((proof) => proof.demands);
  return demands.filter((demand) => !left.includes(demand) || !left.splice(left.indexOf(demand), 1));
}

function softening(
  { before, now }: Succession,
  successor: CheckResult,
  proofs: ChangedProofs,
): { message: string; environmental?: true } | undefined {
  const { replay, name } = before;
  const subject = `The base's proof of "${name}"`;
  if (!replay || replay.outcome === 'blocked') {
    const cause = replay?.blocked ? `: ${replay.blocked}` : '.';
    return { message: `${subject} differs, and could not be run here${cause}`, environmental: true };
  }
  const isNew = (proof: Proof) => proof === now || !proofs.before.some((other) => other.name === proof.name);
  const lower = OUTCOME_RANK[replay.outcome] < OUTCOME_RANK[successor.outcome];
  if (before.inconclusive || replay.outcome === 'error') {
    const lost = lower ? lostDemands(before, proofs.now.filter(isNew)) : [];
    if (lost.length === 0) return undefined;
    const what = replay.outcome === 'error' ? 'is an error on this change' : 'no longer finds its evidence';
    return { message: `${subject} ${what}, and its successor does not ask for: ${lost.slice(0, SHOWN).join('; ')}.` };
  }
  const lacksMore = replay.outcome === successor.outcome && replay.missing.length > successor.missing.length;
  if (!lower && !lacksMore) return undefined;
  const heir = successor.name === name ? 'The edited proof' : `"${successor.name}"`;
  return {
    message: `On this change the base's proof of "${name}" ${shortfallOf(replay)}. ${heir} gives ${successor.outcome}.`,
  };
}

/** Where the base's proof, run on this change, does worse than what has taken its place. */
export function proofSteps(item: Assessed, successions: Succession[], proofs: ChangedProofs, others: Found[]): Found[] {
  return successions.flatMap((succession) => {
    const { before, successor, now } = succession;
    const { name, replay } = before;
    const from = brief(before);
    if (!successor) {
      const hides = replay?.outcome === 'fail' || (!!replay?.missing.length && item.standing.status === 'pass');
      if (!replay || !hides || others.some(({ check }) => check === name)) return [];
      const message = `The check "${name}" is gone, and on this change it ${shortfallOf(replay)}.`;
      return stepDown({ rule: 'check-removed', from, to: 'gone' }, message, aboutCheck(before));
    }
    const { outcome, file, line, target = before.target } = successor;
    if (broke(outcome) || outcome === 'blocked' || now?.fingerprint === before.fingerprint) return [];
    const { message, environmental } = softening(succession, successor, proofs) ?? {};
    const step = {
      rule: 'check-softened',
      from,
      to: now ? brief(now) : 'no proof',
      file,
      line,
      environmental,
    } as const;
    return message ? stepDown(step, message, aboutCheck({ name: successor.name, target })) : [];
  });
}
