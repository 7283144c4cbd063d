import path from 'node:path';
import type { LoadedDocuments } from '../documents/load-documents.ts';
import { type Baseline, LOCK_FILE } from '../../model/baseline.ts';
import { type Config, CONFIG_FILE } from '../../model/config.ts';
import { type Diagnostic, isProblem, problem, Refusal, warning } from '../../model/diagnostic.ts';
import { lendPackage, lendPackages, packageOf } from '../../platform/git/packages.ts';
import { openTree, type Tree } from '../../platform/git/tree.ts';
import { isInside } from '../../platform/project-files.ts';
import { openScope, type Scope } from '../../platform/scope.ts';
import type { Project } from '../../pipeline/project.ts';
import { absentSubmodules, lacksAny, specGlobs } from './submodules.ts';

type Read = () => Promise<LoadedDocuments>;

/** The whole project as it is in a commit. */
export async function treeAt(checkout: string, commit: string, scope: Scope = openScope()): Promise<Tree> {
  const tree = await openTree(checkout, commit, scope);
  await tree.addFolder('.');
  return tree;
}

/** The config and lock of a commit. Other files are written as they are asked for, so that vendored ones cost nothing. */
export async function baseTree(checkout: string, commit: string, scope: Scope = openScope(), formerPrefix?: string) {
  const tree = await openTree(checkout, commit, scope, formerPrefix);
  await tree.add([CONFIG_FILE, LOCK_FILE]);
  return tree;
}

/** Readies a tree for a sandbox: gives it the installed packages, and lets `config` show what lies beside the project. */
export async function readyForSandbox(tree: Tree, { sandbox }: Config, regardless = false): Promise<Diagnostic[]> {
  if (sandbox.backend === 'sprite') return [];
  const beside = sandbox.readOnly.filter(
    (entry) => entry.startsWith('..') && isInside(tree.top.exported, path.resolve(tree.root, entry)),
  );
  for (const folder of beside) await tree.addFolder(folder);
  const { changedLocks, hoisted } = await lendPackages(tree, regardless);
  if (hoisted || beside.length > 0) sandbox.readOnly = [...new Set([...sandbox.readOnly, tree.top.exported])];
  return changedLocks.map((file) => {
    const message = `${file} differs from that of the commit, so the working node_modules is not used, and a check that imports a package cannot load.`;
    return warning('other-packages', message, 'Check that commit out, install its packages, and run there.');
  });
}

/** Reads until the documents ask for no file that the commit, or an installed package, could still give. */
async function readWhole(tree: Tree, checkout: string, config: Config, read: Read) {
  /** For each package that was lent, the package lock by which the commit had another version. */
  const lent = new Map<string, string | undefined>();
  async function lend(files: string[]): Promise<boolean> {
    const wanted = new Set(files.flatMap((file) => packageOf(file) ?? []).filter((folder) => !lent.has(folder)));
    for (const folder of wanted) lent.set(folder, await lendPackage(tree, checkout, folder));
    return wanted.size > 0;
  }
  const plugins = Object.values(config.extensions ?? {}).flat();
  await lend(Object.values(config.standards).map(({ folder }) => folder));
  if (plugins.length > 0) {
    // A plugin is code, and may read any file.
    await tree.addFolder('.');
    await readyForSandbox(tree, config, true);
  }
  for (;;) {
    const loaded = await read();
    const sought = loaded.documents.flatMap(({ includes }) => includes);
    const [added, borrowed] = [await tree.add(sought), await lend(sought)];
    if (!added && !borrowed) return { loaded, others: [...lent].filter(([, lock]) => lock !== undefined) };
  }
}

export async function readDocumentsAt(tree: Tree, checkout: string, config: Config, read: Read) {
  const { loaded, others } = await readWhole(tree, checkout, config, read);
  const faults = others.map(([folder, lock]) => {
    const message = `By ${lock}, that commit had another version of ${folder}, which holds part of the spec.`;
    return problem('other-packages', message, 'Check that commit out, install its packages, and run there.');
  });
  return { ...loaded, diagnostics: [...loaded.diagnostics, ...faults] };
}

/** Also writes what else the base is read for: its proofs, signers and sign-offs. */
export async function readBaseDocuments(
  tree: Tree,
  { checkout, documents }: Project,
  config: Config,
  baseline: Baseline = new Map(),
  read: Read,
): Promise<LoadedDocuments & { notices: Diagnostic[] }> {
  const checks = [config.checks, ...Object.values(config.targets).map((target) => target.checks ?? [])];
  const globs = [...specGlobs(config), config.docs, ...checks, config.proofs, ['signoffs/**']];
  await tree.addMatching(...globs);
  // The base mostly includes what the working tree does, which saves reading it twice.
  await tree.add([config.signers ?? [], ...documents.map(({ includes, assets }) => [...includes, ...assets])].flat());
  const { loaded, others } = await readWhole(tree, checkout, config, read);

  const isLacking = lacksAny(baseline, loaded.requirements) || loaded.diagnostics.some(isProblem);
  const notices = absentSubmodules([...tree.absentSubmodules], config, isLacking, 'at the merge base');
  if (notices.some(isProblem)) throw new Refusal(...notices);
  for (const [folder, lock] of others) {
    const message = `By ${lock}, the merge base had another version of ${folder}. Only ${LOCK_FILE} tells what has changed in it, so there is no diff.`;
    notices.push(warning('other-packages', message, "Read the package's own list of changes."));
  }
  // The installed text stands for the base's only where the base's lock does not contradict it.
  const isOther = (file: string) => others.some(([folder]) => file.startsWith(`${folder}/`));
  const isLocked = loaded.requirements.some(({ id, file }) => isOther(file) && baseline.has(id));
  const requirements = loaded.requirements.filter(
    ({ id, file, hash }) => !isLocked || !isOther(file) || baseline.get(id)?.hash === hash,
  );
  return { ...loaded, requirements, notices };
}
