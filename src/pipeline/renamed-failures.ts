import { LOCK_FILE } from '../model/baseline.ts';
import { lostWords } from '../model/failure.ts';
import { git } from '../platform/git/git.ts';
import { renamedFiles } from '../platform/git/repository.ts';
import type { Project, Results } from '../proofs/project.ts';

/**
 * From the path that the lock has for a file to its present one. A rename needs no edit of the lock, so those that
 * were committed since the lock last changed count as well as those of this change.
 */
export async function renamesSinceLock(project: Project, gathered: Results): Promise<Map<string, string> | undefined> {
  const { base, baseline, checkout, run } = project;
  const own = base?.renamedFiles;
  const tip = base?.commit ?? run.commit;
  const mayHaveMoved = gathered.results.some((result) => lostWords(result, baseline).length > 0);
  if (!tip || !mayHaveMoved) return own;
  const written = (
    await git(checkout, 'log', '-1', '--format=%H', '--no-show-signature', tip, '--', LOCK_FILE)
  )?.trim();
  const earlier = written ? await renamedFiles(checkout, written, tip) : [];
  return new Map([...(own ?? []), ...[...earlier].map(([from, to]) => [from, own?.get(to) ?? to] as const)]);
}
