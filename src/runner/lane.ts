import { availableParallelism } from 'node:os';
import type { Need } from '../model/check.ts';
import { type DeclaredCheck, emptyObservation, type Finished, type RunVariant } from '../model/worker-protocol.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { type LoadReply, WorkerProcess, type WorkerSettings } from './worker-process.ts';

const MOST_LANES = 4;

export interface FoundCheck extends DeclaredCheck {
  file: string;
}

export interface Pool {
  sandbox: Sandbox;
  needs: Need[];
  settings: WorkerSettings;
}

const identity = ({ requirements, name }: DeclaredCheck) => JSON.stringify([requirements, name]);

const errored = (message: string): Finished => ({
  observation: { ...emptyObservation(), error: { message } },
  secrets: [],
});

/** One worker at a time, reused until a check kills or spoils it and then replaced in the same sandbox. */
export class Lane {
  private readonly pool: Pool;
  private worker: WorkerProcess | undefined;
  /** Where each check is among those of the loaded file. */
  private indexes = new Map<string, number>();

  constructor(pool: Pool) {
    this.pool = pool;
  }

  async load(file: string): Promise<LoadReply> {
    if (!this.worker?.usable || this.worker.loaded?.spent) {
      await this.close();
      this.worker = await WorkerProcess.start(this.pool.sandbox, this.pool.needs, this.pool.settings);
    }
    const reply = await this.worker.load(file);
    this.indexes = new Map(reply.type === 'loaded' ? reply.checks.map((check, index) => [identity(check), index]) : []);
    return reply;
  }

  /** Runs checks of one file in order, and gives each result as it comes. */
  async *runEach(checks: FoundCheck[], variant: RunVariant = {}): AsyncGenerator<[FoundCheck, Finished]> {
    for (let done = 0; done < checks.length;) {
      for await (const finished of this.runSome(checks.slice(done), variant)) {
        yield [checks[done++] as FoundCheck, finished];
      }
    }
  }

  /** Gives results for the first of the checks, and for as many more as one worker manages. */
  private async *runSome(checks: FoundCheck[], variant: RunVariant): AsyncGenerator<Finished> {
    const [{ file }] = checks as [FoundCheck];
    if (!this.worker?.usable || this.worker.loaded?.file !== file) {
      const reply = await this.load(file);
      if (reply.type === 'load-failed') return yield errored(`Its file could not be loaded again: ${reply.message}`);
    }
    const indexes = checks.map((check) => this.indexes.get(identity(check)) ?? -1);
    const declared = indexes.includes(-1) ? indexes.slice(0, indexes.indexOf(-1)) : indexes;
    if (!this.worker || declared.length === 0) return yield errored('Its file did not declare it a second time.');
    yield* this.worker.run(declared, variant);
  }

  async run(check: FoundCheck, variant: RunVariant): Promise<Finished> {
    const results: Finished[] = [];
    for await (const [, finished] of this.runEach([check], variant)) results.push(finished);
    return results[0] as Finished;
  }

  async close(): Promise<void> {
    await this.worker?.stop();
    this.worker = undefined;
  }
}

/** Does the tasks on a few lanes at once. A lane starts its worker only when it first needs one. */
export async function onLanes<T>(pool: Pool, tasks: T[], work: (lane: Lane, task: T) => Promise<void>): Promise<void> {
  const queue = tasks.values();
  const lanes = Array.from({ length: Math.min(availableParallelism(), MOST_LANES) }, () => new Lane(pool));
  const ends = await Promise.allSettled(
    lanes.map(async (lane) => {
      try {
        for (const task of queue) await work(lane, task);
      } finally {
        await lane.close();
      }
    }),
  );
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
}
