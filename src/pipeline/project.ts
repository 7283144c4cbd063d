import { existsSync, realpathSync, statSync } from 'node:fs';
import { readLock } from '../baseline/lock-file.ts';
import { loadConfig } from '../config/load-config.ts';
import { type DocumentMemory, loadDocuments } from '../documents/load-documents.ts';
import { repositoryState, resolveCommit } from '../git/repository.ts';
import type { Baseline } from '../model/baseline.ts';
import { type Config, defaultConfig } from '../model/config.ts';
import { type Diagnostic, diagnosticsOf, isProblem, problem, Refusal } from '../model/diagnostic.ts';
import type { Document } from '../model/document.ts';
import type { Run } from '../model/report.ts';
import type { CodeTag, Requirement } from '../model/requirement.ts';
import { type Base, baselinesOf } from '../verdict/case.ts';
import { reconcile } from '../verdict/reconcile.ts';
import { configProblems, filterProblems, relationProblems } from '../verdict/references.ts';
import type { RunOptions } from './options.ts';
import { startRun } from './reports.ts';

/** Everything that the host reads as data, before any check code is loaded. */
export interface Project {
  /** Where the files are: the checkout, or under `--at` a copy of that commit. */
  root: string;
  checkout: string;
  repositoryPrefix: string;
  run: Run;
  config: Config;
  /** False when the root or the config is faulty. */
  configured: boolean;
  documents: Document[];
  requirements: Requirement[];
  /** Sentences with MUST that lie in no requirement. */
  unmarked: { file: string; line: number; text: string }[];
  codeTags: CodeTag[];
  baseline?: Baseline | undefined;
  /** The baseline was joined from a lock with merge conflicts. */
  reconciled?: true;
  base?: Base;
  diagnostics: Diagnostic[];
}

/** A check file that cannot be loaded fails the gate; every other error means that nothing can be judged. */
export const isSound = (diagnostics: Diagnostic[]): boolean =>
  !diagnostics.some((diagnostic) => isProblem(diagnostic) && diagnostic.code !== 'check-file');

export function realRoot(root: string): string {
  if (existsSync(root) && statSync(root).isDirectory()) return realpathSync(root);
  throw new Refusal(problem('usage', `${root} is not a folder.`, "Give --root the project's folder."));
}

async function readFiles(project: Project, options: RunOptions, memory?: DocumentMemory): Promise<void> {
  const { root } = project;
  const { config, diagnostics: configFaults } = await loadConfig(root);
  config.spec = options.spec ?? config.spec;
  config.conventions = options.conventions ?? config.conventions;
  config.sandbox.backend = options.sandbox ?? config.sandbox.backend;
  const { diagnostics: specFaults, ...specs } = await loadDocuments(root, config, memory);
  Object.assign(project, specs, { config, configured: configFaults.length === 0 });

  const lock = readLock(root);
  project.baseline = lock.baseline;
  if (lock.conflict && options.reconcile) {
    Object.assign(project, { baseline: reconcile(lock.conflict, specs.requirements), reconciled: true });
  }
  project.diagnostics = [...configFaults, ...specFaults, ...(project.reconciled ? [] : lock.diagnostics)];

  if (config.sources.length === 0) return;
  const { scanCodeTags } = await import('../code-tags/scan-code-tags.ts');
  const { tags, diagnostics } = scanCodeTags(root, config.sources, new Set(specs.requirements.map(({ id }) => id)));
  project.codeTags = tags;
  project.diagnostics = project.diagnostics.concat(diagnostics);
}

async function fillProject(project: Project, options: RunOptions, memory?: DocumentMemory): Promise<void> {
  const checkout = (project.root = project.checkout = realRoot(options.root));
  const repository = repositoryState(checkout);
  const at = options.at === undefined ? undefined : await resolveCommit(checkout, options.at);
  if (at) project.root = await (await import('../git/export-tree.ts')).exportTree(checkout, at);
  await readFiles(project, options, memory);
  const { commit, dirty, prefix } = await repository;
  Object.assign(project.run, at ? { commit: at, dirty: false } : { commit, dirty });
  project.repositoryPrefix = prefix;

  if (options.base !== undefined) {
    const { readBase } = await import('./base.ts');
    const found = await readBase(project, options.base, at ?? 'HEAD', options);
    project.base = found.base;
    project.run.base = { ref: options.base, commit: found.commit };
    project.diagnostics.push(...found.diagnostics);
  }
  const { config, requirements } = project;
  if (requirements.length === 0) return;
  project.diagnostics = project.diagnostics.concat(
    relationProblems(requirements),
    configProblems(config, requirements, baselinesOf(project)),
    filterProblems(options.filters ?? [], requirements, baselinesOf(project)),
  );
}

/** Never throws for bad input: whatever is wrong is among its diagnostics. */
export async function readProject(options: RunOptions, memory?: DocumentMemory): Promise<Project> {
  const project: Project = {
    root: options.root,
    checkout: options.root,
    repositoryPrefix: '',
    run: startRun(options),
    config: defaultConfig(),
    configured: false,
    documents: [],
    requirements: [],
    unmarked: [],
    codeTags: [],
    diagnostics: [],
  };
  try {
    await fillProject(project, options, memory);
  } catch (error) {
    project.diagnostics.push(...diagnosticsOf(error));
  }
  return project;
}

/** As `readProject`, but throws a Refusal for a faulty project. */
export async function readSoundProject(options: RunOptions): Promise<Project> {
  const project = await readProject(options);
  if (isSound(project.diagnostics)) return project;
  throw new Refusal(...project.diagnostics);
}
