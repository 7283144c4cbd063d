import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { BoundResult } from '../../model/check.ts';
import { CONFIG_FILE, type Config } from '../../model/config.ts';
import type { Tree } from '../../platform/git/tree.ts';
import { findFiles, hasEntry } from '../../platform/project-files.ts';
import { asProjectPaths } from '../runner/check-files.ts';
import { checkFilesOf } from '../runner/find-checks.ts';
import { proofMatcher, readProofFile } from '../runner/proof-files.ts';
import type { RunOptions } from '../../inputs/options.ts';
import type { Project, Results } from '../project.ts';

export const ALIAS_FILES = ['tsconfig.json', 'package.json'];

const CODE = /\.([cm]?[jt]s|tsx)$/;
const SPELT_SCHEMA = /\bschema['"]?\s*:\s*['"`]([^'"`]+)/g;

export type Gathered = Pick<Results, 'results' | 'checkFiles' | 'proofFiles' | 'secrets'>;

/** The check files whose proofs may differ, on each side and with their targets. */
export interface Touched {
  before: Map<string, string[]>;
  now: Map<string, string[]>;
  tree: Tree;
  config: Config;
  changed: Set<string>;
  /** By the base's `proofs`, so that a change cannot call a helper evidence. */
  isProof(file: string): boolean;
  /** Changed proof files that a check file may import without the run having said so. */
  unplaced: string[];
  aliasesDiffer: boolean;
}

/** The schemas and controls that a run names. An older report names them only in passing. */
export const dataSeenIn = ({ proofData, controls = [], assertions }: BoundResult): string[] =>
  proofData ??
  [
    ...controls.flatMap(({ swaps }) => Object.values(swaps)),
    ...assertions.flatMap(
      ({ matcher, expected }) => (matcher === 'schema' && /^fits (.+\.\w+)$/.exec(expected)?.[1]) || [],
    ),
  ].flatMap(asProjectPaths);

/** Git names only the folder of a submodule or a link that has changed, so each file in it may have. */
function withinFolders(root: string, changed: Set<string>, files: () => string[]): Set<string> {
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

/** The check files with a check whose schema or control has changed. */
function withChangedData(
  root: string,
  { results, checkFiles, proofFiles }: Gathered,
  changed: Set<string>,
): Set<string> {
  const own = results.filter(({ source }) => !source);
  const mayBeSchemas = ({ assertions, receipts }: BoundResult) =>
    !proofFiles && assertions.some(({ matcher }) => matcher === 'schema')
      ? receipts.flatMap((one) => (one.kind === 'read' ? one.path : []))
      : [];
  const files = new Set(
    own
      .filter((one) => [...dataSeenIn(one), ...mayBeSchemas(one)].some((file) => changed.has(file)))
      .map(({ file }) => file),
  );
  // A check that ended early may not have come to its schema.
  const unfinished = new Set(own.filter(({ outcome }) => outcome !== 'pass').map(({ file }) => file));
  if (![...changed].some((file) => /\.(json|ya?ml)$/i.test(file))) return files;
  for (const { file, imports = [] } of checkFiles.filter((one) => unfinished.has(one.file))) {
    const spelt = [file, ...imports].flatMap((one) => [
      ...String(readProofFile(root, one) ?? '').matchAll(SPELT_SCHEMA),
    ]);
    if (spelt.some(([, schema = '']) => asProjectPaths(schema).some((one) => changed.has(one)))) files.add(file);
  }
  return files;
}

/** Undefined where no proof can differ. It may take in too much, since the fingerprints decide. */
export async function touchedProofs(
  project: Project,
  { target }: RunOptions,
  gathered: Gathered,
): Promise<Touched | undefined> {
  const { root, base } = project;
  if (!base || base.changedFiles.size === 0) return undefined;
  const { config, tree } = base;
  const isProof = proofMatcher(config.proofs);
  const [before, now] = [checkFilesOf(tree.root, config, target), checkFilesOf(root, project.config, target)];
  const imports = new Map(gathered.checkFiles.map((one) => [one.file, one.imports ?? []]));
  const imported = new Set([...imports.values()].flat());
  const changed = withinFolders(root, base.changedFiles, () => [
    ...findFiles(tree.root, config.proofs),
    ...before.keys(),
    ...now.keys(),
    ...imported,
    ...gathered.results.flatMap(dataSeenIn),
  ]);
  const listsAllImports = gathered.proofFiles !== undefined;
  const unplaced = [...changed].filter((file) => {
    if (!isProof(file) || before.has(file) || now.has(file) || !(CODE.test(file) || file.endsWith('.json')))
      return false;
    return (
      !listsAllImports ||
      (!imported.has(file) && hasEntry(tree.root, file) && (CODE.test(file) || !hasEntry(root, file)))
    );
  });
  const aliasesDiffer = await compareAliases(root, tree, changed);
  const withData = withChangedData(root, gathered, changed);
  const runsOf = (names: string[] | undefined, { targets }: Config) =>
    JSON.stringify(names?.map((name) => [name, targets[name]?.params]));

  function isTouched(file: string): boolean {
    if (changed.has(file) || withData.has(file) || !now.has(file)) return true;
    if (changed.has(CONFIG_FILE) && runsOf(before.get(file), config) !== runsOf(now.get(file), project.config))
      return true;
    const own = imports.get(file) ?? [];
    if (own.some((other) => changed.has(other) && isProof(other))) return true;
    return (aliasesDiffer || unplaced.length > 0) && (own.length > 0 || !listsAllImports);
  }

  const touched = (files: Map<string, string[]>) => new Map([...files].filter(([file]) => isTouched(file)));
  const sides = { before: touched(before), now: touched(now) };
  return sides.before.size + sides.now.size > 0
    ? { ...sides, tree, config, changed, isProof, unplaced, aliasesDiffer }
    : undefined;
}
