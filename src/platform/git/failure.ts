import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { problem, Refusal } from '../../model/diagnostic.ts';
import { foldersUp } from '../paths.ts';
import { runGit } from './git.ts';

/** An empty `.git` file is a fence: an unpacked release has one, and a sandbox puts one over the real thing. */
function liesInCheckout(folder: string): boolean {
  const home = foldersUp(folder).find((one) => existsSync(path.join(one, '.git')));
  if (home === undefined) return false;
  const stats = statSync(path.join(home, '.git'));
  return stats.isDirectory() || stats.size > 0;
}

/** A project with no `.git` above it needs no working git. A `.git` file that leads nowhere is a failure. */
export const meansNoRepository = (root: string, fault: string): boolean =>
  fault.includes('not a git repository (or any') || !liesInCheckout(path.resolve(root));

function remedyFor(fault: string): string {
  const trust = /git config --global --add safe\.directory .*/.exec(fault)?.[0];
  if (trust) return `If you trust this checkout, run \`${trust}\`.`;
  if (fault.startsWith('spawn git')) return 'Install git, and put it on PATH.';
  return 'Fix the checkout until `git status` works, or clone it again.';
}

export function gitFailed(fault: string): Refusal {
  const reason = /^fatal: (.*)/m.exec(fault)?.[1] ?? fault.split('\n')[0];
  return new Refusal(problem('git-failed', `Git cannot read this repository: ${reason}`, remedyFor(fault)));
}

/** Git's output, or undefined outside a repository. Any other failure stops the run. */
export async function gitOrRefuse(root: string, ...args: string[]): Promise<string | undefined> {
  const { stdout, fault } = await runGit(root, args);
  if (fault === undefined) return stdout;
  if (meansNoRepository(root, fault)) return undefined;
  throw gitFailed(fault);
}
