import { evidencePlacesOf } from '../../model/failure.ts';
import type { Report } from '../../model/report.ts';
import { git } from '../../platform/git/git.ts';
import { changedFiles } from '../../platform/git/repository.ts';
import type { Project } from '../../proofs/project.ts';

/** The files that the site names, but that the run's commit lacks or holds in another version. */
export async function uncommittedFiles({ root, checkout }: Project, report: Report): Promise<Set<string>> {
  const { run, requirements, excluded = [], checkFiles, proofFiles = [] } = report;
  const codeTags = requirements.flatMap((requirement) => requirement.codeTags);
  const places = requirements.flatMap(({ checks }) => checks.flatMap(evidencePlacesOf));
  const named = new Set(
    [requirements, excluded, codeTags, checkFiles, proofFiles, places].flat().map(({ file }) => file),
  );
  if (!run.commit) return named;
  // An ignored file or one in a submodule is no change, and yet it is not in the commit.
  const [listing, changed] = await Promise.all([
    git(checkout, 'ls-tree', '-r', '-z', '--name-only', '--end-of-options', run.commit),
    root === checkout && /^[\da-f]+$/.test(run.commit) ? changedFiles(checkout, run.commit) : undefined,
  ]);
  if (changed?.fault) return named;
  for (const file of listing?.split('\0') ?? []) if (!changed?.files.has(file)) named.delete(file);
  return named;
}
