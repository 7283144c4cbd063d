import { availableParallelism } from 'node:os';
import type { Need } from '../model/check.ts';
import {
  type DeclaredCheck,
  DEFAULT_TIMEOUT_MS,
  emptyObservation,
  type Finished,
  type RunVariant,
} from '../model/worker-protocol.ts';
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

/** One worker at a time, reused until a check kills or spoils it and then replaced in the same sandbox. */
export class Lane {
  private readonly pool: Pool;
  private worker: WorkerProcess | undefined;

  constructor(pool: Pool) {
    this.pool = pool;
  }

  async load(file: string): Promise<LoadReply> {
    if (!this.worker?.usable || this.worker.loaded?.spent) {
      await this.close();
      this.worker = await WorkerProcess.start(this.pool.sandbox, this.pool.needs, this.pool.settings);
    }
    return this.worker.load(file);
  }

  async run(check: FoundCheck, variant: RunVariant = {}): Promise<Finished> {
    const errored = (message: string) => ({ observation: { ...emptyObservation(), error: { message } }, secrets: [] });
    if (!this.worker?.usable || this.worker.loaded?.file !== check.file) {
      const reply = await this.load(check.file);
      if (reply.type === 'load-failed') return errored(`Its file could not be loaded again: ${reply.message}`);
    }
    const wanted = identity(check);
    const index = this.worker?.loaded?.checks.findIndex(
      (other) => other.name === check.name && identity(other) === wanted,
    );
    if (!this.worker || index === undefined || index < 0) return errored('Its file did not declare it a second time.');
    return this.worker.run(index, check.options.timeout ?? DEFAULT_TIMEOUT_MS, variant);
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
