import { LOCK_FILE } from '../model/baseline.ts';
import { wordsOf } from '../model/failure.ts';
import { git } from '../platform/git/git.ts';
import { renamedFiles } from '../platform/git/repository.ts';
import type { Project, Results } from '../proofs/project.ts';

/** Whether a failing check has lost a word of its known failures, which may be the path of a file. */
function mayHaveMoved({ baseline }: Project, { results }: Results): boolean {
  return results.some(({ requirements: [id = ''], name, failures }) => {
    const locked = failures && baseline?.get(id)?.checks.find((check) => check.name === name)?.failures;
    if (!locked) return false;
    const present = new Set(failures.flatMap(wordsOf));
    return locked.flatMap(wordsOf).some((word) => !present.has(word));
  });
}

/**
 * From the path that the lock has for a file to its present one. A rename needs no edit of the lock, so those that
 * were committed since the lock last changed count as well as those of this change.
 */
export async function renamesSinceLock(project: Project, gathered: Results): Promise<Map<string, string> | undefined> {
  const { base, checkout, run } = project;
  const own = base?.renamedFiles;
  const tip = base?.commit ?? run.commit;
  if (!tip || !mayHaveMoved(project, gathered)) return own;
  const written = (
    await git(checkout, 'log', '-1', '--format=%H', '--no-show-signature', tip, '--', LOCK_FILE)
  )?.trim();
  const earlier = written ? await renamedFiles(checkout, written, tip) : [];
  return new Map([...(own ?? []), ...[...earlier].map(([from, to]) => [from, own?.get(to) ?? to] as const)]);
}
