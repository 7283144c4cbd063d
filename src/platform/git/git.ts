import { spawn } from 'node:child_process';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';

/** A git hook sets these for the top of the repository; in a subfolder they would make git take that for the top. */
const LOCATION = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY)$/;

interface GitOptions {
  input?: string;
  signal?: AbortSignal | undefined;
  /** Takes the output as it comes, in place of `stdout`. */
  read?: (output: Readable) => Promise<void>;
}

/** Runs git on the repository that holds `cwd`, and leaves its index alone. `fault` says why it failed, if it did. */
export async function runGit(cwd: string, args: string[], { input, signal, read }: GitOptions = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATION.test(name));
  // Some of its messages are matched, so they must not be translated.
  const env = { ...Object.fromEntries(inherited), LC_ALL: 'C' };
  // Windows looks for a program in its working folder first, where a project could put a git.exe.
  const options = { cwd: path.dirname(process.execPath), env, signal };
  const child = spawn('git', ['-C', path.resolve(cwd), '--no-optional-locks', ...args], options);
  let unstarted: string | undefined;
  child.on('error', ({ message }) => (unstarted = message));
  // Git may end before it has read its input, and then says why itself.
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise((resolve) => child.on('close', resolve));
  const output = read ? read(child.stdout) : buffer(child.stdout);
  const [stdout, stderr, code] = await Promise.all([output, text(child.stderr), ended]).catch(async (error) => {
    child.kill();
    await ended;
    throw error;
  });
  const fault = code === 0 ? undefined : (unstarted ?? (stderr.trim() || `git ${args[0]} was stopped`));
  return { stdout: stdout?.toString() ?? '', stderr, code, fault };
}

/** Git's output, or undefined if it fails. Where a failure must not pass for an empty answer, use `gitOrRefuse`. */
export async function git(root: string, ...args: string[]): Promise<string | undefined> {
  const { stdout, fault } = await runGit(root, args);
  return fault === undefined ? stdout : undefined;
}

export const gitLine = async (root: string, ...args: string[]): Promise<string | undefined> =>
  (await git(root, ...args))?.replace(/\n$/, '');
