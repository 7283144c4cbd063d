import type { CounterExample } from '../../../model/proof.ts';
import type { Literals } from '../../../model/survey.ts';
import type { Finished, Mutation, RunVariant } from '../../../model/worker-protocol.ts';
import { outcomeOf } from '../../runner/outcome.ts';
import type { Contestant } from '../runs/file-order.ts';
import { newlyRejected, objects } from '../runs/rejections.ts';
import { run } from '../runs/side-runner.ts';
import type { Budget } from './budget.ts';
import { afterMoves, type Trial } from './trial.ts';

/** Runs a proof of the base and its successors on the same evidence, until they disagree or the budget is reached. */
export class Contest {
  counterExample: CounterExample | undefined;
  tried = 0;
  /** The calls of `expect` in the old proof that a trial has made fail. */
  readonly failedCalls = new Set<string>();
  /** The first evidence on which the old proof failed. */
  firstFailure: CounterExample | undefined;
  /** The successors that have failed on something. */
  readonly objectors = new Set<Contestant>();

  readonly old: Contestant;
  readonly successors: Contestant[];
  /** From the old proof's name for a file to its present one. */
  readonly moves: Map<string, string>;
  private readonly budget: Budget;

  constructor(old: Contestant, successors: Contestant[], moves: Map<string, string>, budget: Budget) {
    this.old = old;
    this.successors = successors;
    this.moves = moves;
    this.budget = budget;
  }

  get isOver(): boolean {
    return !!this.counterExample || this.budget.isReached;
  }

  /** The changes that a contestant's reads suggest, once `mutations` are made. */
  async trace(contestant: Contestant, literals: Literals, mutations: Mutation[] = []): Promise<Mutation[]> {
    if (!this.budget.allows(contestant)) return [];
    const { numbers, texts, hasLengths } = literals;
    return (await run(contestant, { trace: { numbers, texts, hasLengths }, mutations })).mutations ?? [];
  }

  /** Says whether the old proof rejected the evidence. */
  async hold(trial: Trial): Promise<boolean> {
    const { old, successors, budget } = this;
    const { when, ...variant } = trial;
    if (this.isOver || !budget.allows(old)) return false;
    this.tried++;
    const mirror = variant.files && { mirror: true as const };
    // A file that a trial replaces no longer comes from where it was moved to.
    const swaps = {
      ...Object.fromEntries(Object.keys(variant.files ?? {}).map((file) => [file, file])),
      ...variant.swaps,
    };
    const { observation, failedCalls = [] } = await this.run(old, { ...variant, swaps, ...mirror });
    const rejection = newlyRejected(observation, old.usual.observation);
    if (!rejection) return false;
    for (const call of failedCalls) this.failedCalls.add(call);
    if (rejection.fails.length > 0) this.firstFailure ??= { when, ...rejection };

    let isRejected = false;
    let passes = true;
    for (const successor of successors.filter((one) => !this.objectors.has(one)).concat([...this.objectors])) {
      if (isRejected && this.objectors.has(successor)) break;
      budget.spend(successor);
      const answer = await this.run(successor, { ...afterMoves(trial, this.moves), ...mirror });
      passes &&= outcomeOf(answer.observation) === 'pass';
      isRejected ||= objects(answer.observation, successor.usual.observation);
      if (newlyRejected(answer.observation, successor.usual.observation)?.fails.length) this.objectors.add(successor);
    }
    if (!isRejected) this.counterExample = { when, ...rejection, passes };
    return true;
  }

  async holdAll(trials: Iterable<Trial>): Promise<void> {
    for (const trial of trials) {
      if (this.isOver) return;
      await this.hold(trial);
    }
  }

  private async run(contestant: Contestant, variant: RunVariant): Promise<Finished> {
    const finished = await run(contestant, { ...variant, survey: 'failures' });
    contestant.fastestMs = Math.min(contestant.fastestMs, finished.ms ?? Infinity);
    return finished;
  }
}
