import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { confirmedDenial, deniedResource } from './denial.ts';
import type { Session } from './session.ts';

const MOST_OUTPUT = 32 * 2 ** 20;

export interface RunOptions {
  /** Relative to the project root, which is the default. */
  cwd?: string;
  /** Added to the sandbox's own variables. */
  env?: Record<string, string>;
  /** Written to its standard input. */
  input?: string;
}

export interface RunResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

export async function runProgram(
  session: Session,
  command: string,
  args: string[],
  { cwd = '.', env, input, ...unknown }: RunOptions,
): Promise<RunResult> {
  session.requireNeed('exec', 'run()');
  for (const key of Object.keys(unknown)) session.stopError(`Unknown option "${key}". run() takes cwd, env, input.`);
  const folder = path.resolve(session.view.root, cwd);
  // Node reports an absent folder or project file just as it does an absent system program.
  const needed = /^\.|^[^\\/:]+[\\/]/.test(command) ? path.join(cwd, command) : cwd;
  if (!existsSync(path.resolve(session.view.root, needed))) {
    session.missing(needed);
    session.stop();
  }

  const output = { stdout: '', stderr: '' };
  let overflowed = false;
  let exitCode: number | null;
  let signal: string | null;
  try {
    const child = spawn(command, args, { cwd: folder, env: { ...process.env, ...env } });
    session.cleanups.push(() => child.kill('SIGKILL'));
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        overflowed ||= output[stream].length > MOST_OUTPUT;
        if (overflowed) child[stream].destroy();
        else output[stream] += text;
      });
    }
    // A child need not read its input.
    child.stdin.on('error', () => undefined).end(input);
    [exitCode, signal] = (await once(child, 'close')) as [number | null, string | null];
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const denied = code === 'ENOENT' ? `the program ${command} (not installed)` : deniedResource(error, true);
    if (denied) session.stopBlocked(denied);
    throw error;
  }

  session.receipt({ kind: 'run', command: [command, ...args].map(String), exitCode, ...output });
  if (overflowed) session.stopError(`${command} printed more than the limit of ${MOST_OUTPUT / 2 ** 20} MiB.`);
  // Otherwise a crash would satisfy `expect(exitCode).not.toBe(0)`.
  if (exitCode === null) session.stopError(`${command} was ended by ${signal}.`);
  session.childDenial = exitCode === 0 ? undefined : confirmedDenial(`${output.stderr}\n${output.stdout}`, folder);
  return { exitCode, ...output };
}
