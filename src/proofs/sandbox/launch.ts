import { execFile, spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { rmSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { onExit } from 'signal-exit';
import type { Launch } from './driver.ts';
import { findProgram } from './host/host-programs.ts';
import type { SandboxProcess } from './sandbox.ts';
import { attempt } from '../../model/attempt.ts';

const KILL_LIMIT = { timeout: 30_000, killSignal: 'SIGKILL' } as const;
const DRAIN_TIMEOUT = 2000;
const HELPER_TIMEOUT = 5000;

/** A program that helps to stop a process. It may be absent, fail or hang, and the process is still stopped. */
function help(name: string, ...args: string[]): string {
  const program = findProgram(name);
  const options = { encoding: 'utf8', timeout: HELPER_TIMEOUT, killSignal: 'SIGKILL' } as const;
  return (program && spawnSync(program, args, options).stdout) ?? '';
}

function descendantsOf(pid: number): number[] {
  const table = help('ps', '-A', '-o', 'pid=,ppid=');
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)];
  const family = [pid];
  for (const parent of family)
    family.push(...rows.filter((row) => Number(row[2]) === parent).map((row) => Number(row[1])));
  return family.slice(1);
}

function killTree(pid: number, strays: boolean): void {
  const isWindows = process.platform === 'win32';
  // There, Node's children end with it in any case; taskkill also finds those that were detached.
  if (isWindows && strays) help('taskkill', '/pid', String(pid), '/t', '/f');
  // Any of them may have ended already.
  for (const target of isWindows ? [pid] : [-pid, ...(strays ? descendantsOf(pid) : [])]) {
    attempt(() => process.kill(target, 'SIGKILL'));
  }
}

/** A check can make its scratch undeletable; that must not cost the run its results. */
const removeFolder = (folder: string) => attempt(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));

/** Starts a process that ends with the host, whether that exits or is interrupted. */
export function launch({ command, args, env, cwd, view, seccomp, kill, strays, temporary }: Launch): SandboxProcess {
  // A session of its own leaves it no terminal to type into, and makes one group to kill.
  const child = spawn(command, args, {
    env,
    cwd,
    detached: process.platform !== 'win32',
    stdio: ['pipe', 'pipe', 'pipe', seccomp ? 'pipe' : 'ignore'],
  }) as ChildProcessWithoutNullStreams;
  // A write to a process that has ended fails; `ended` tells of that.
  child.stdin.on('error', () => {});
  if (seccomp) (child.stdio[3] as Writable).on('error', () => {}).end(seccomp);

  let running = child.pid !== undefined;
  const killNow = () => running && killTree(child.pid as number, strays ?? false);
  const exited = new Promise<void>((resolve) => {
    child.on('error', () => resolve());
    child.on('exit', () => {
      if (process.platform !== 'win32') killTree(child.pid as number, false);
      running = false;
      // A descendant that got away may hold the pipes open.
      setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), DRAIN_TIMEOUT).unref();
      resolve();
    });
  });
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.on('close', (code, signal) => resolve(signal ? `signal ${signal}` : `exit code ${code}`));
  });

  const forget = onExit(() => {
    killNow();
    if (kill) spawnSync(kill[0], kill.slice(1), { stdio: 'ignore', ...KILL_LIMIT });
    if (temporary) removeFolder(temporary);
  });

  async function stop(): Promise<void> {
    killNow();
    await exited;
    if (kill) await new Promise((done) => execFile(kill[0], kill.slice(1), KILL_LIMIT, done));
    if (temporary) removeFolder(temporary);
    forget();
  }

  let stopping: Promise<void> | undefined;
  const { stdin, stdout, stderr } = child;
  return { view, stdin, stdout, stderr, ended, stop: () => (stopping ??= stop()) };
}

/** Gives a process its whole input and returns its output. Throws with its last words unless it ends well. */
export async function converse(started: SandboxProcess, input: string, timeout: number): Promise<string> {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    void started.stop();
  }, timeout);
  try {
    started.stdin.end(input);
    const [stdout, stderr, how] = await Promise.all([text(started.stdout), text(started.stderr), started.ended]);
    if (late) throw new Error(`no answer within ${timeout / 1000} s`);
    if (how !== 'exit code 0') throw new Error(lastWords(stderr) || how);
    return stdout;
  } finally {
    clearTimeout(timer);
    await started.stop();
  }
}

export const lastWords = (output: string): string => output.trim().replace(/\s+/g, ' ').slice(-400);
