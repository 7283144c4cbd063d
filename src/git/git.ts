import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** A git hook sets these for the top of the repository; in a subfolder they would make git take that for the top. */
const LOCATION = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE)$/;

/** With it, git finds the repository that holds its working folder. */
export const gitEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATION.test(name)));

/** Git's output, or undefined if it fails or is not installed. It leaves the index alone. */
export async function git(root: string, ...args: string[]): Promise<string | undefined> {
  try {
    const options = { cwd: root, env: gitEnvironment(), maxBuffer: 2 ** 28 };
    return (await promisify(execFile)('git', ['--no-optional-locks', ...args], options)).stdout;
  } catch {
    return undefined;
  }
}

export const gitLine = async (root: string, ...args: string[]): Promise<string | undefined> =>
  (await git(root, ...args))?.replace(/\n$/, '');
