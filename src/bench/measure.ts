import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

export interface Sample {
  seconds: number;
  /** Absent where it was not sampled. */
  megabytes?: number;
}

export interface Surroundings {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

const SAMPLE_EVERY_MS = 100;

function processes(): { pid: number; parent: number; kilobytes: number }[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const status = readFileSync(`/proc/${pid}/status`, 'utf8');
        const field = (name: string) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
        return [{ pid: Number(pid), parent: field('PPid'), kilobytes: field('VmRSS') }];
      } catch {
        return []; // It ended since the folder was listed.
      }
    });
}

/** The resident memory of a process and all its descendants, which counts Pagefind and the sandboxes too. */
function treeMegabytes(root: number): number {
  const all = processes();
  const tree = new Set([root]);
  for (const member of tree) for (const { pid, parent } of all) if (parent === member) tree.add(pid);
  return all.reduce((sum, { pid, kilobytes }) => sum + (tree.has(pid) ? kilobytes : 0), 0) / 1024;
}

/** Times a run of Node. A run that fails did not do the work, so it stops the benchmark. */
export async function measure(args: string[], surroundings: Surroundings): Promise<Sample> {
  const started = performance.now();
  const child = spawn(process.execPath, args, { ...surroundings, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (output = (output + text).slice(-4000)));
  let megabytes: number | undefined;
  const sampler = setInterval(() => {
    if (child.pid && existsSync('/proc/self/status')) megabytes = Math.max(megabytes ?? 0, treeMegabytes(child.pid));
  }, SAMPLE_EVERY_MS);
  const [exitCode, signal] = await once(child, 'close').finally(() => clearInterval(sampler));
  if (exitCode !== 0) throw new Error(`node ${args.join(' ')} ended with ${exitCode ?? signal}:\n${output}`);
  return { seconds: (performance.now() - started) / 1000, megabytes };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}
