import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { BoundResult } from '../../model/check.ts';
import { type Config, defaultsOf } from '../../model/config.ts';
import { isInstalled, standardHolding } from '../../model/standard.ts';
import type { Tree } from '../../platform/git/tree.ts';
import { findFiles, hasEntry } from '../../platform/project-files.ts';
import { asProjectPaths } from '../runner/check-files.ts';
import { checkFilesOf } from '../runner/find-checks.ts';
import { proofMatcher, readProofFile } from '../runner/proof-files.ts';
import type { RunOptions } from '../../inputs/options.ts';
import type { BaseSnapshot } from '../../inputs/snapshot/snapshot.ts';
import type { Project, Results } from '../project.ts';
import { reachOfResult } from './runs/reach.ts';

export const ALIAS_FILES = ['tsconfig.json', 'package.json'];

const CODE = /\.([cm]?[jt]s|tsx)$/;

/** The working tree with its results, beside its base. */
export interface ProposedChange {
  project: Project;
  base: BaseSnapshot;
  options: RunOptions;
  gathered: Results;
  /** The project files that a check file imports. */
  importsOf(file: string): string[];
}

/** The check files whose proofs may differ, on each side and with their targets. */
export interface Touched {
  before: Map<string, string[]>;
  now: Map<string, string[]>;
  changed: Set<string>;
  /** By the base's `proofs`, so that a change cannot call a helper evidence. Any module that asserts counts too. */
  isProof(file: string): boolean;
  isCheckFile(file: string): boolean;
  /** Changed proof files that a check file may import without the run having said so. */
  unplaced: string[];
  aliasesDiffer: boolean;
}

/** The files of its proof that a run names. An older report names them only in passing. */
export const dataSeenIn = ({ proofData, controls = [], assertions }: BoundResult): string[] =>
  proofData ??
  [
    ...controls.flatMap(({ swaps }) => Object.values(swaps)),
    ...assertions.flatMap(
      ({ matcher, expected }) => (matcher === 'schema' && /^fits (.+\.\w+)$/.exec(expected)?.[1]) || [],
    ),
  ].flatMap(asProjectPaths);

/** Git names only the folder of a submodule or a link that has changed, so each file in it may have. */
export function withinFolders(root: string, changed: Set<string>, files: () => string[]): Set<string> {
  const folders = [...changed].filter(
    (file) => existsSync(path.join(root, file)) && statSync(path.join(root, file)).isDirectory(),
  );
  if (folders.length === 0) return changed;
  return new Set([...changed, ...files().filter((file) => folders.some((folder) => file.startsWith(`${folder}/`)))]);
}

/** Whether an import by an alias may now lead to another file. */
async function compareAliases(root: string, tree: Tree, changed: Set<string>): Promise<boolean> {
  if (!ALIAS_FILES.some((file) => changed.has(file))) return false;
  const { parse } = await import('jsonc-parser');
  await tree.add(ALIAS_FILES);
  const aliasesIn = (folder: string) =>
    ALIAS_FILES.map((file) => {
      const { compilerOptions, imports } = parse(String(readProofFile(folder, file) ?? '')) ?? {};
      return JSON.stringify([compilerOptions?.paths, compilerOptions?.baseUrl, imports]);
    }).join();
  return aliasesIn(root) !== aliasesIn(tree.root);
}

/** The check files with a check whose schema, control, script or list may have changed. */
function withChangedData(
  root: string,
  { results, checkFiles }: Results,
  changed: Set<string>,
  isProofData: (file: string) => boolean,
): Set<string> {
  const own = results.filter(({ source }) => !source);
  const underProofs = [...changed].filter(isProofData);
  const isReached = (result: BoundResult) =>
    dataSeenIn(result).some((file) => changed.has(file)) ||
    (underProofs.length > 0 && underProofs.some(reachOfResult(result)));
  const files = new Set(own.filter(isReached).map(({ file }) => file));

  // A check that ended early may not have come to its schema, and one may read a file without a reader.
  const unfinished = new Set(own.filter(({ outcome }) => outcome !== 'pass').map(({ file }) => file));
  const maySchemas = [...changed].filter((file) => /\.(json|ya?ml)$/i.test(file));
  for (const { file } of checkFiles) {
    const suspects = [...underProofs, ...(unfinished.has(file) ? maySchemas : [])];
    const text = suspects.length > 0 ? String(readProofFile(root, file) ?? '') : '';
    const isSpelt = (one: string) => text.includes(one) && (isProofData(one) || text.includes('schema'));
    if (suspects.some(isSpelt)) files.add(file);
  }
  return files;
}

/** The change may have taken every assertion out of a module, so its present run cannot tell that it was proof. */
async function assertingAtBase(files: string[], tree: Tree): Promise<string[]> {
  await tree.add(files);
  return files.filter((file) => {
    const text = String(readProofFile(tree.root, file) ?? '');
    const asserts =
      /\bexpect(\.\w+)?\(/.test(text) && /\.to(Be|Equal|Match|Contain|Have|Satisfy|Strict|Throw)/.test(text);
    return asserts || /\b(from|require\() ?['"]upheld['"]/.test(text);
  });
}

const wasInstalled = (file: string, { standards }: Config) =>
  !!standardHolding(Object.values(standards), file)?.brought;

/** Undefined where no proof can differ. It may take in too much, since the fingerprints decide. */
export async function touchedProofs(change: ProposedChange): Promise<Touched | undefined> {
  const { project, base, options, gathered, importsOf } = change;
  const { root } = project;
  const { target } = options;
  if (base.changedFiles.size === 0) return undefined;
  const { config, tree } = base;
  const isUnderProofs = proofMatcher(config.proofs);
  const before = checkFilesOf(tree.root, config, target);
  const now = checkFilesOf(root, project.config, target);
  // What is installed is not in the base's commit. Its digest in the lock holds it, and only its parameters can differ.
  for (const [file, targets] of now) if (isInstalled(file) && wasInstalled(file, config)) before.set(file, targets);
  const isCheckFile = (file: string) => before.has(file) || now.has(file);
  const imported = new Set(gathered.checkFiles.flatMap(({ imports = [] }) => imports));
  const changed = withinFolders(root, base.changedFiles, () => [
    ...findFiles(tree.root, config.proofs),
    ...before.keys(),
    ...now.keys(),
    ...imported,
    ...gathered.results.flatMap(dataSeenIn),
  ]);
  const listsAllImports = gathered.proofFiles !== undefined;
  const unplaced = [...changed].filter((file) => {
    if (!isUnderProofs(file) || isCheckFile(file) || !(CODE.test(file) || file.endsWith('.json'))) return false;
    return (
      !listsAllImports ||
      (!imported.has(file) && hasEntry(tree.root, file) && (CODE.test(file) || !hasEntry(root, file)))
    );
  });
  const aliasesDiffer = await compareAliases(root, tree, changed);
  const withData = withChangedData(root, gathered, changed, (file) => isUnderProofs(file) && !isCheckFile(file));
  const asserting = new Set(
    gathered.results.flatMap(dataSeenIn).filter((file) => imported.has(file) && CODE.test(file)),
  );
  const isProof = (file: string) => isUnderProofs(file) || asserting.has(file);
  const noteAsserting = async (files: string[]) => {
    const modules = files.filter((one) => CODE.test(one) && !isProof(one));
    for (const file of await assertingAtBase(modules, tree)) asserting.add(file);
  };
  await noteAsserting([...changed].filter((file) => imported.has(file)));
  const runsOf = (file: string, names: string[] | undefined, { targets, standards, params }: Config) =>
    JSON.stringify([
      names?.map((name) => [name, targets[name]?.params]),
      standardHolding(Object.values(standards), file)?.params ?? defaultsOf(params),
    ]);

  function isTouched(file: string): boolean {
    // An older report lists neither all the imports nor the schemas of its checks.
    if (!listsAllImports) return true;
    if (changed.has(file) || withData.has(file) || !now.has(file)) return true;
    if (runsOf(file, before.get(file), config) !== runsOf(file, now.get(file), project.config)) return true;
    const own = importsOf(file);
    if (own.some((other) => changed.has(other) && isProof(other))) return true;
    return (aliasesDiffer || unplaced.length > 0) && own.length > 0;
  }

  const touched = (files: Map<string, string[]>) => new Map([...files].filter(([file]) => isTouched(file)));
  const sides = { before: touched(before), now: touched(now) };
  if (sides.before.size + sides.now.size === 0) return undefined;
  // A changed check file may have imported others at the base.
  await noteAsserting([...changed]);
  return { ...sides, changed, isProof, isCheckFile, unplaced, aliasesDiffer };
}
