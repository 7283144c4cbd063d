import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

export interface Sample {
  seconds: number;
  /** Absent where it was not sampled. */
  megabytes?: number;
  /** The size of what it made, where that is what counts. */
  kilobytes?: number;
}

export interface Surroundings {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

const SAMPLE_EVERY_MS = 100;

/** The resident memory of a process and all its descendants, which counts sandboxes and indexers too. */
function treeMegabytes(pid: number | string): number {
  try {
    const kilobytes = Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + treeMegabytes(child), kilobytes / 1024);
  } catch {
    return 0; // It has just ended.
  }
}

/** Times a run of a program, by default Node. A run that fails did not do the work, so it stops the benchmark. */
export async function measure(args: string[], surroundings: Surroundings, program = process.execPath): Promise<Sample> {
  // Otherwise a run would pay for writing out what the one before it left in the page cache.
  spawnSync('sync');
  const started = performance.now();
  const child = spawn(program, args, { ...surroundings, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (output = (output + text).slice(-4000)));
  let megabytes: number | undefined;
  const sampler = setInterval(() => {
    if (child.pid && existsSync('/proc/self/status')) megabytes = Math.max(megabytes ?? 0, treeMegabytes(child.pid));
  }, SAMPLE_EVERY_MS);
  const [exitCode, signal] = await once(child, 'close').finally(() => clearInterval(sampler));
  if (exitCode !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${exitCode ?? signal}:\n${output}`);
  return { seconds: (performance.now() - started) / 1000, megabytes };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}
