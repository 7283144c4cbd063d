import type { Need } from '../../model/check.ts';
import {
  type DeclaredCheck,
  emptyObservation,
  type Finished,
  type RunVariant,
  type Observation,
} from '../../model/worker-protocol.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { type LoadReply, WorkerProcess, type WorkerSettings } from './worker-process.ts';

/** One load of a check file. */
export interface Job {
  file: string;
  target?: string | undefined;
}

export interface FoundCheck extends DeclaredCheck, Job {}

export interface Pool {
  sandbox: Sandbox;
  needs: Need[];
  settings: WorkerSettings;
  /** The most workers at once. */
  workers?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Runs a worker's start when its turn has come. */
export type InTurn = (start: () => Promise<void>) => Promise<void>;

const identity = ({ requirements, name }: DeclaredCheck) => JSON.stringify([requirements, name]);

/** The result of a check that never started. */
export const unrun = (why: Partial<Observation>): Finished => ({
  observation: { ...emptyObservation(), ...why },
  secrets: [],
});
const errored = (message: string) => unrun({ error: { message } });

/** One worker at a time, reused until a check kills or spoils it and then replaced in the same sandbox. */
export class Lane {
  private readonly pool: Pool;
  private readonly inTurn: InTurn;
  private worker: WorkerProcess | undefined;
  private job: Job | undefined;
  /** Where each check is among those of the loaded file. */
  private indexes = new Map<string, number>();

  constructor(pool: Pool, inTurn: InTurn) {
    this.pool = pool;
    this.inTurn = inTurn;
  }

  private async startWorker(): Promise<void> {
    const { sandbox, needs, settings, signal } = this.pool;
    signal?.throwIfAborted();
    this.worker = new WorkerProcess(await sandbox.start('worker.mjs', needs), sandbox.tracked);
    signal?.throwIfAborted();
    await this.worker.setUp(settings, sandbox.info.backend);
  }

  async load({ file, target }: Job): Promise<LoadReply> {
    if (!this.worker?.usable || this.worker.loaded?.spent) {
      await this.close();
      await this.inTurn(() => this.startWorker());
    }
    const reply = await (this.worker as WorkerProcess).load(file, target);
    this.pool.signal?.throwIfAborted();
    this.job = { file, target };
    this.indexes = new Map(reply.type === 'loaded' ? reply.checks.map((check, index) => [identity(check), index]) : []);
    return reply;
  }

  /** Has the next check load its file again, so that it meets no state that an earlier one left. */
  forget(): void {
    this.job = undefined;
  }

  /** Runs checks of one file in order, and gives each result as it comes. */
  async *runEach(checks: FoundCheck[], variant: RunVariant = {}): AsyncGenerator<[FoundCheck, Finished]> {
    for (let done = 0; done < checks.length;) {
      for await (const finished of this.runSome(checks.slice(done), variant)) {
        this.pool.signal?.throwIfAborted();
        yield [checks[done++] as FoundCheck, finished];
      }
    }
  }

  /** Gives results for the first of the checks, and for as many more as one worker manages. */
  private async *runSome(checks: FoundCheck[], variant: RunVariant): AsyncGenerator<Finished> {
    const [{ file, target }] = checks as [FoundCheck];
    if (!this.worker?.usable || this.job?.file !== file || this.job.target !== target) {
      const reply = await this.load({ file, target });
      if (reply.type === 'load-failed') return yield errored(`Its file could not be loaded again: ${reply.message}`);
    }
    const indexes = checks.map((check) => this.indexes.get(identity(check)) ?? -1);
    const declared = indexes.includes(-1) ? indexes.slice(0, indexes.indexOf(-1)) : indexes;
    if (!this.worker || declared.length === 0)
      return yield errored('Its file was loaded again, and no longer declared this check.');
    yield* this.worker.run(declared, variant);
  }

  async run(check: FoundCheck, variant: RunVariant): Promise<Finished> {
    const results: Finished[] = [];
    for await (const [, finished] of this.runEach([check], variant)) results.push(finished);
    return results[0] as Finished;
  }

  async close(): Promise<void> {
    await this.worker?.stop();
  }
}
