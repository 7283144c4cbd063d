import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import crossSpawn from 'cross-spawn';
import { secretSearch } from '../evidence/secrets.ts';
import { attempt } from '../../model/attempt.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { LFS_POINTER_BYTES, lfsObjectOf, unfetched } from '../../model/lfs.ts';
import { confirmedDenial } from './child-denial.ts';
import { deniedResource } from './denial.ts';
import { mirrorProject } from './mirror.ts';
import { filesNamedBy } from './proof/named-files.ts';
import type { Session } from './session.ts';

const MOST_OUTPUT = 32 * 2 ** 20;
/** What a receipt holds until it is redacted and capped. */
const KEPT_OUTPUT = 2 ** 16;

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

/** A copy, since a slice would keep the whole output in memory. */
const endOf = (text: string) => (text.length > KEPT_OUTPUT ? `…${Buffer.from(text.slice(-KEPT_OUTPUT))}` : text);

/** On Windows, npm and its kin are batch files, which Node neither finds nor starts. */
function isBatchFile(command: string, folder: string, searchPath: string): boolean {
  if (process.platform !== 'win32') return false;
  const names = /\.(cmd|bat)$/i.test(command) ? [command] : [`${command}.cmd`, `${command}.bat`];
  return ['.', ...searchPath.split(';')].some((bin) =>
    names.some((name) => existsSync(path.resolve(folder, bin, name))),
  );
}

/** Says why a program did not start. A fault of the check or of the project's own script is no denial. */
function stopUnstarted(session: Session, command: string, folder: string, error: unknown): never {
  const { code } = error as NodeJS.ErrnoException;
  const file = path.resolve(folder, command);
  const isThere = /[\\/]/.test(command) && existsSync(file);
  if (isThere && code === 'EACCES') session.stopError(`${command} is not an executable file. Try chmod +x.`);
  if (isThere && code === 'ENOENT') {
    const [, interpreter = command] = /^#! *([^ \n]+)/.exec(readFileSync(file, 'latin1')) ?? [];
    if (interpreter.endsWith('\r')) session.stopError(`${command} has Windows line ends. Save it with LF.`);
    session.stopBlocked(`the program ${interpreter} (not installed)`);
  }
  const denied =
    code === 'ENOENT' ? `the program ${command} (not installed)` : deniedResource(error, session.view, true);
  if (denied) session.stopBlocked(denied);
  throw error;
}

function isLfsPointer(file: string): boolean {
  const stats = attempt(() => statSync(file));
  return !!stats?.isFile() && stats.size < LFS_POINTER_BYTES && !!attempt(() => lfsObjectOf(readFileSync(file)));
}

/** A result that tells when its exit code is read. Printing it for a report does not count. */
function watched(result: RunResult, onRead: () => void): RunResult {
  function get(): number {
    onRead();
    return result.exitCode;
  }
  return Object.defineProperties({ ...result }, { exitCode: { get }, toJSON: { value: () => result } });
}

export async function runProgram(
  session: Session,
  command: string,
  args: string[],
  { cwd = '.', env, input, ...unknown }: RunOptions,
): Promise<RunResult> {
  session.requireNeed('exec', 'run()');
  for (const key of Object.keys(unknown)) session.stopError(`Unknown option "${key}". run() takes cwd, env, input.`);
  const root = session.variant.mirror ? mirrorProject(session) : session.view.root;
  const folder = path.resolve(root, cwd);
  if (!Array.isArray(args) || (/\s/.test(command) && !existsSync(path.resolve(folder, command)))) {
    session.stopError("run() uses no shell. Give a program and a list of arguments, as in run('npm', ['test']).");
  }
  // Node reports an absent folder or project file just as it does an absent system program.
  const needed = /^\.|^[^\\/:]+[\\/]/.test(command) ? path.join(cwd, command) : cwd;
  if (!existsSync(path.resolve(root, needed))) {
    session.missing(needed);
    session.stop();
  }

  const words = [command, ...args].map(String);
  const named = filesNamedBy({ root, folder, words }, (file) => session.proof.matches(file));
  for (const file of named.proof) session.proof.files.add(file);
  // A search would find nothing in it. Only git knows what it stands for.
  const pointer = command !== 'git' && named.evidence.find((file) => isLfsPointer(path.join(root, file)));
  if (pointer) session.stopBlocked(unfetched(pointer));
  session.surveyor?.ran(command, words.slice(1), named.evidence);

  const searchPath = env?.PATH ?? process.env.PATH ?? '';
  const output = { stdout: '', stderr: '' };
  let overflowed = false;
  let exitCode: number | null;
  let signal: string | null;
  try {
    const start = isBatchFile(command, folder, searchPath) ? (crossSpawn as typeof spawn) : spawn;
    const child = start(command, args, { cwd: folder, env: { ...process.env, ...env } });
    const kill = () => child.kill('SIGKILL');
    session.cleanups.push(kill);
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
    // It holds on to the output.
    session.cleanups.splice(session.cleanups.indexOf(kill), 1);
  } catch (error) {
    stopUnstarted(session, command, folder, error);
  }

  for (const text of Object.values(output)) {
    await secretSearch(session)
      .inText(text)
      .catch((error: unknown) => session.stopError(`The output of ${command} ${messageOf(error)}`));
  }
  session.search([words, env, input]);
  const ends = { stdout: endOf(output.stdout), stderr: endOf(output.stderr) };
  session.receipt({ kind: 'run', command: words, exitCode, ...ends });
  if (overflowed) session.stopError(`${command} printed more than the limit of ${MOST_OUTPUT / 2 ** 20} MiB.`);
  // Otherwise a crash would satisfy `expect(exitCode).not.toBe(0)`.
  if (exitCode === null) session.stopError(`${command} was ended by ${signal}.`);
  const child = { output: `${ends.stdout}\n${ends.stderr}`, folder, exitCode, searchPath };
  if (exitCode !== 0) session.childDenial ??= await confirmedDenial(child, session.view.scratch);
  const result = { exitCode, ...output };
  if (exitCode === 0 || session.childDenial) return result;
  return watched(result, session.badExits.watch(command, exitCode, session.subjects.current));
}
