import { availableParallelism } from 'node:os';
import { type InTurn, Lane, type Pool } from './lane.ts';

const USUAL_MOST_LANES = 4;

export type Task = (lane: Lane, add: (task: Task) => void) => Promise<void>;

/** More starts at once than there are cores would only make the first workers as late as the last. */
function oneForEachCore(): InTurn {
  const starts: Promise<unknown>[] = Array.from({ length: availableParallelism() }, () => Promise.resolve());
  return (start) => {
    const started = (starts.shift() as Promise<unknown>).then(start);
    starts.push(started.catch(() => undefined));
    return started;
  };
}

/** Does the tasks, and those that they add, on a few lanes at once. A lane starts a worker only when it needs one. */
export async function onLanes(pool: Pool, given: Task[]): Promise<void> {
  const tasks: Task[] = [];
  const most = pool.workers ?? Math.min(availableParallelism(), USUAL_MOST_LANES);
  const [lanes, idle, faults]: [Lane[], Lane[], unknown[]] = [[], [], []];
  const drains: Promise<void>[] = [];
  const inTurn = oneForEachCore();
  let next = 0;

  async function drain(lane: Lane): Promise<void> {
    try {
      while (next < tasks.length && faults.length === 0 && !pool.signal?.aborted) await tasks[next++]?.(lane, add);
    } catch (fault) {
      faults.push(fault);
    }
    idle.push(lane);
  }

  function add(task: Task): void {
    tasks.push(task);
    if (idle.length === 0 && lanes.length < most) idle.push(lanes[lanes.push(new Lane(pool, inTurn)) - 1] as Lane);
    const lane = idle.pop();
    if (lane) drains.push(drain(lane));
  }

  const close = () => Promise.all(lanes.map((lane) => lane.close()));
  pool.signal?.addEventListener('abort', close);
  for (const task of given) add(task);
  for (const drained of drains) await drained;
  pool.signal?.removeEventListener('abort', close);
  await close();
  pool.signal?.throwIfAborted();
  if (faults.length > 0) throw faults[0];
}
