import type { CounterExample, FreshProof, ReplayedProof } from '../../../model/proof.ts';
import type { Demand } from '../../../model/survey.ts';
import { keysOf } from '../../../model/worker-protocol.ts';
import { outcomeOf } from '../../runner/outcome.ts';
import type { Contestant } from '../runs/file-order.ts';
import { unmatched } from '../runs/rejections.ts';
import { survey } from '../runs/side-runner.ts';
import type { Stage } from '../runs/stage.ts';
import type { WholeProof } from '../source/proof-data.ts';
import { Budget } from './budget.ts';
import { Contest } from './contest.ts';
import { describeDemand, isWider, takeFrom } from './demands.ts';
import { literalsOf } from './literals.ts';
import { droppedNames, editedScripts, narrowedGlobs } from './narrowings.ts';
import { search } from './search.ts';

/** A present check of the same requirements as a proof of the base. */
export interface Successor extends Contestant {
  /** Set when the base lacks it, or it behaves otherwise there. */
  proof?: FreshProof | undefined;
  /** What it asks for that no old proof has claimed yet. */
  unclaimed: Demand[];
}

export interface Entry extends WholeProof {
  old: Contestant;
  moves: Map<string, string>;
  successors: Successor[];
  /** What it asks for that no successor has answered yet. */
  unanswered: Demand[];
}

type TrialResult = Pick<ReplayedProof, 'counterExample' | 'lost' | 'cutShort'>;

/** Lets the changed checks answer what the old ones asked for. A namesake has the first turn. */
export function matchDemands(entries: Entry[], renamed: Map<string, string>): void {
  for (const wantsNamesake of [true, false]) {
    for (const entry of entries) {
      const renames = [...renamed, ...entry.moves];
      const moved = (demand: Demand) => {
        const follow = (text: string) => renames.reduce((result, [from, to]) => result.replaceAll(from, to), text);
        return { ...demand, name: follow(demand.name), expected: follow(demand.expected) };
      };
      for (const { check, proof, unclaimed } of entry.successors) {
        if (!proof || (check.name === entry.proof.name) !== wantsNamesake) continue;
        const open = () => entry.unanswered.reduce((sum, { count }) => sum + count, 0);
        const before = open();
        entry.unanswered = takeFrom(unclaimed, takeFrom(unclaimed, entry.unanswered).map(moved));
        if (open() < before) proof.continues = true;
      }
    }
  }
}

/** An expected value that differs from run to run, such as a time, says nothing by being different now. */
async function withoutUnstable({ old, unanswered, successors }: Entry): Promise<Demand[]> {
  if (unanswered.length === 0) return [];
  const again = (await survey(old)).survey.demands;
  const unstable = takeFrom(again, old.usual.survey.demands);
  const isAnswered = (demand: Demand) =>
    unstable.some(({ expected }) => expected === demand.expected) &&
    successors.some(({ unclaimed }) => unclaimed.some(({ name, count }) => name === demand.name && count > 0));
  return unanswered.filter((demand) => !isAnswered(demand));
}

/** One check of several requirements may be split among them, but none may be left with checks that reject nothing. */
function deserted({ proof, successors }: Entry, contest: Contest, { heirs }: Stage): CounterExample | undefined {
  const ids = proof.requirements.flatMap((id) => heirs.get(id) ?? []);
  const isGuarded = (id: string) => [...contest.objectors].some(({ check }) => check.requirements.includes(id));
  const only = ids.filter((id) => successors.some(({ check }) => check.requirements.includes(id)) && !isGuarded(id));
  return contest.firstFailure && only.length > 0 && !contest.isOver ? { ...contest.firstFailure, only } : undefined;
}

const isBroken = ({ usual }: Contestant) => ['error', 'blocked'].includes(outcomeOf(usual.observation));

/** The successors that stand in an old proof's place: its namesakes, or else any that have changed. */
function standingFor({ proof, successors }: Entry): Successor[] {
  const namesakes = successors.filter(({ check }) => check.name === proof.name);
  return namesakes.length > 0 ? namesakes : successors.filter((one) => one.proof);
}

/** A counter-example in the working tree itself. Another check of the requirement that fails or is broken is no answer. */
function rejectedAsItIs(entry: Entry, entries: Entry[]): CounterExample | undefined {
  const standing = standingFor(entry);
  const earlierOf = ({ check }: Successor) =>
    entries.find(({ proof }) => keysOf(proof).some((key) => keysOf(check).includes(key)))?.old;
  const successors = entry.successors.filter((one) => standing.includes(one) || !isBroken(one));
  const others = (standing.length > 0 ? successors : [])
    .filter((one) => !standing.includes(one))
    .flatMap((one) => (one.proof ? (earlierOf(one) ?? []) : one));
  const runsOf = (all: Contestant[]) => all.map(({ usual }) => usual.observation);
  const rejection = unmatched(entry.old.usual.observation, runsOf(successors), runsOf(others));
  return rejection && { ...rejection, passes: runsOf(successors).every((run) => outcomeOf(run) === 'pass') };
}

/** Looks for a counter-example, and failing that, for what the old proof asked that nothing vouches for now. */
export async function tryProof(entry: Entry, entries: Entry[], stage: Stage): Promise<TrialResult> {
  const { proof, data, old, moves, successors } = entry;
  const { observation, survey: asked } = old.usual;
  const asItIs = rejectedAsItIs(entry, entries);
  if (asItIs) return { counterExample: asItIs };
  if ([old, ...standingFor(entry)].some(isBroken)) return {};

  const heirs = successors.flatMap((one) => one.proof ?? []);
  const theirs = successors.map(({ usual }) => usual.survey);
  const literals = literalsOf(
    { proofs: [proof], demands: asked.demands },
    { proofs: heirs, demands: successors.flatMap((one) => (one.proof ? one.usual.survey.demands : [])) },
  );
  const budget = new Budget(entries.length);
  const contest = new Contest(old, successors, moves, budget);
  if (successors.length > 0) await search(contest, stage.project.root, literals, (file) => data.includes(file));
  const counterExample = contest.counterExample ?? deserted(entry, contest, stage);
  if (counterExample) return { counterExample };

  const leftOver = successors.flatMap((one) => (one.proof ? one.unclaimed : []));
  const isSettled = (demand: Demand) =>
    !budget.isReached && contest.failedCalls.has(demand.call ?? '') && !leftOver.some((one) => isWider(demand, one));
  entry.unanswered = entry.unanswered.filter((demand) => !isSettled(demand));
  const controls = (old.check.options.rejects ?? []).flatMap((swaps) => Object.values(swaps));
  const isScript = (file: string) =>
    data.includes(file) &&
    !(file in asked.files) &&
    !controls.some((one) => one.endsWith(file)) &&
    observation.missing.length === 0;
  const lost = [
    ...new Set((await withoutUnstable(entry)).map(describeDemand)),
    ...narrowedGlobs(asked, theirs, moves),
    ...editedScripts(proof, heirs, isScript, new Map([...stage.base.renamedFiles, ...moves])),
    ...(contest.firstFailure ? [] : droppedNames(proof, heirs)),
  ];
  return { ...(lost.length > 0 && { lost }), ...(budget.isReached && { cutShort: { tried: contest.tried } }) };
}
