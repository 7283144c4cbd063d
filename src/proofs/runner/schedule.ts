import { type Need, NEEDS } from '../../model/check.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { FoundCheck, Job, Lane, Pool } from './lane.ts';
import { onLanes, type Task } from './lanes.ts';
import type { LoadReply } from './worker-process.ts';
import { groupBy } from '../../model/group-by.ts';

/** What one load of a check file declared. */
interface Load {
  file: string;
  reply: LoadReply;
  checks: FoundCheck[];
}

export interface Schedule extends Omit<Pool, 'needs'> {
  files: string[];
  /** The targets that a file runs for. With none, it runs once. */
  targetsOf?: ((file: string) => string[] | undefined) | undefined;
  /** Answers which checks of one load are wanted. */
  wanted(checks: FoundCheck[]): FoundCheck[];
  /** Called in place of `visit` for a check with a need that the sandbox lacks. */
  onDenied(check: FoundCheck, resource: string): void;
  /** Gets checks of one file. */
  visit(checks: FoundCheck[], lane: Lane): Promise<void>;
}

const needsOf = ({ options }: FoundCheck): Need[] => NEEDS.filter((need) => options.needs?.includes(need));

/** Why each need that these checks declare cannot be granted, by the backend's word or by trying it. */
async function findDenials(sandbox: Sandbox, checks: FoundCheck[]): Promise<Map<Need, string | undefined>> {
  const denials = new Map(checks.flatMap(needsOf).map((need) => [need, sandbox.lacks(need)]));
  const offered = NEEDS.filter((need) => denials.has(need) && denials.get(need) === undefined);
  if (offered.length === 0) return denials;
  sandbox.info.preflight = await sandbox.preflight(offered);
  for (const { need, granted, detail } of sandbox.info.preflight) if (need && !granted) denials.set(need, detail);
  return denials;
}

/** What the work has started ends when its sandbox is closed. */
function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener('abort', abort, { once: true });
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/**
 * Discovers checks with no need granted, then visits each in a pool that has just the needs it declares.
 * Gives the loads in the order of the files and their targets.
 */
export async function schedule({ files, targetsOf, wanted, onDenied, visit, ...place }: Schedule): Promise<Load[]> {
  const alone =
    (check: FoundCheck): Task =>
    (lane) => {
      if (check.options.concurrent) lane.forget();
      return visit([check], lane);
    };
  const loads: Load[] = [];
  const needy: FoundCheck[] = [];
  const discover =
    (job: Job, index: number): Task =>
    async (lane, add) => {
      const reply = await lane.load(job);
      const found = reply.type === 'loaded' ? reply.checks.map((check) => Object.assign(check, job)) : [];
      loads[index] = { file: job.file, reply, checks: found };
      const inOrder: FoundCheck[] = [];
      for (const check of wanted(found)) {
        if (needsOf(check).length > 0) needy.push(check);
        else if (check.options.concurrent) add(alone(check));
        else inOrder.push(check);
      }
      await visit(inOrder, lane);
    };
  const jobs = files.flatMap((file): Job[] => {
    const targets = targetsOf?.(file) ?? [];
    return targets.length > 0 ? targets.map((target) => ({ file, target })) : [{ file }];
  });
  await onLanes({ ...place, needs: [] }, jobs.map(discover));

  const denials = await unlessAborted(findDenials(place.sandbox, needy), place.signal);
  const granted = needy.filter((check) => {
    const lacking = needsOf(check).find((need) => denials.get(need) !== undefined);
    if (lacking) onDenied(check, `${lacking}: ${denials.get(lacking)}`);
    return !lacking;
  });
  for (const checks of groupBy(granted, (check) => needsOf(check).join()).values()) {
    await onLanes({ ...place, needs: needsOf(checks[0] as FoundCheck) }, checks.map(alone));
  }
  return loads;
}
