import { type Baseline, LOCK_FILE } from '../../model/baseline.ts';
import { checkGlobs, type Config } from '../../model/config.ts';
import { problem, warning } from '../../model/diagnostic.ts';
import { SIGN_OFF_FILES } from '../../model/sign-off.ts';
import { lendPackage, packageOf } from '../../platform/git/packages.ts';
import type { Tree } from '../../platform/git/tree.ts';
import type { LoadedDocuments } from '../documents/load-documents.ts';
import type { ProjectFiles } from './files.ts';
import { specGlobs } from './submodules.ts';

type Load = () => Promise<LoadedDocuments>;
type CommitFiles = ProjectFiles & { tree: Tree };

/** For each installed package that holds documents, the package lock by which the commit had another version. */
type OtherVersions = Map<string, string>;

/** Loads again until the documents ask for no file that the commit, or an installed package, could still give. */
async function loadWhole({ tree, checkout }: CommitFiles, config: Config, load: Load) {
  const lent = new Set<string>();
  const others: OtherVersions = new Map();
  async function lend(files: string[]): Promise<boolean> {
    const wanted = new Set(files.flatMap((file) => packageOf(file) ?? []).filter((folder) => !lent.has(folder)));
    for (const folder of wanted) {
      lent.add(folder);
      const lock = await lendPackage(tree, checkout, folder);
      if (lock !== undefined) others.set(folder, lock);
    }
    return wanted.size > 0;
  }
  await lend(Object.values(config.standards).map(({ folder }) => folder));
  for (;;) {
    const loaded = await load();
    const sought = loaded.documents.flatMap(({ includes }) => includes);
    const hasAdded = await tree.add(sought);
    const hasLent = await lend(sought);
    if (!hasAdded && !hasLent) return { loaded, others };
  }
}

/** At the base, the installed text stands for the old one only where the base's lock does not contradict it. */
function withInstalledVersions(loaded: LoadedDocuments, others: OtherVersions, baseline: Baseline): LoadedDocuments {
  const isOther = (file: string) => [...others.keys()].some((folder) => file.startsWith(`${folder}/`));
  const isLocked = loaded.requirements.some(({ id, file }) => isOther(file) && baseline.has(id));
  const requirements = loaded.requirements.filter(
    ({ id, file, hash }) => !isLocked || !isOther(file) || baseline.get(id)?.hash === hash,
  );
  const notices = [...others].map(([folder, lock]) => {
    const message = `${lock} shows that the merge base had a different version of ${folder}. That version is not installed, so Upheld can compare only with ${LOCK_FILE}, and shows no diff.`;
    return warning('other-packages', message, "Read the package's own list of changes.");
  });
  return { ...loaded, requirements, diagnostics: [...loaded.diagnostics, ...notices] };
}

/** Writes out only what the config names, so that a commit's vendored files cost nothing. */
export async function readFromCommit(files: CommitFiles, config: Config, baseline: Baseline | undefined, load: Load) {
  await files.tree.addMatching(...specGlobs(config), config.docs, ...checkGlobs(config), config.proofs, [
    SIGN_OFF_FILES,
  ]);
  const { loaded, others } = await loadWhole(files, config, load);
  if (files.isBase) return withInstalledVersions(loaded, others, baseline ?? new Map());
  const faults = [...others].map(([folder, lock]) => {
    const message = `${lock} shows that the commit had a different version of ${folder}, which holds part of the spec.`;
    return problem('other-packages', message, 'Check that commit out, install its packages, and run there.');
  });
  return { ...loaded, diagnostics: [...loaded.diagnostics, ...faults] };
}
