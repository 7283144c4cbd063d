import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Git's output, or undefined if it fails or is not installed. It writes nothing to the repository. */
export async function git(root: string, ...args: string[]): Promise<string | undefined> {
  try {
    const options = { cwd: root, maxBuffer: 2 ** 28 };
    return (await promisify(execFile)('git', ['--no-optional-locks', ...args], options)).stdout;
  } catch {
    return undefined;
  }
}

export const gitLine = async (root: string, ...args: string[]): Promise<string | undefined> =>
  (await git(root, ...args))?.replace(/\n$/, '');
