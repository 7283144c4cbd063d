import { existsSync, realpathSync, statSync } from 'node:fs';
import { type Lock, readLock } from '../inputs/lock/lock-file.ts';
import { converted } from '../inputs/lock/older-locks.ts';
import { loadConfig } from '../inputs/config/load-config.ts';
import type { DocumentMemory } from '../inputs/documents/load-documents.ts';
import { repositoryState, resolveCommit } from '../platform/git/repository.ts';
import type { Tree } from '../platform/git/tree.ts';
import { type Folder, readOnce } from '../platform/folder.ts';
import type { Baseline } from '../model/baseline.ts';
import { type Config, defaultConfig } from '../model/config.ts';
import { type Diagnostic, diagnosticsOf, isProblem, problem, Refusal } from '../model/diagnostic.ts';
import type { Document } from '../model/document.ts';
import type { Report, Run } from '../model/report.ts';
import type { CodeTag, Requirement } from '../model/requirement.ts';
import { annotate } from '../inputs/snapshot/annotate.ts';
import { reconcile } from '../verdict/baseline/reconcile.ts';
import { type Base, type Setting, targetsOf } from '../verdict/case.ts';
import { exclusionsOf } from '../verdict/exclusions.ts';
import { withPermalinks } from '../inputs/snapshot/permalinks.ts';
import { relationProblems } from '../verdict/references.ts';
import { configProblems, filterProblems, unknownTargets } from '../verdict/selector-faults.ts';
import { checkFileNamed } from '../commands/check-file-filters.ts';
import { readDocuments } from './documents.ts';
import { type RunOptions, withFlags } from '../inputs/options.ts';
import { startRun } from './reports.ts';
import type { JudgedSignOffs } from '../proofs/sign-offs/judge-sign-offs.ts';
import { readSignOffs } from '../proofs/sign-offs/read-sign-offs.ts';
import { submoduleFaults } from '../inputs/snapshot/submodules.ts';
import { unusedPatterns } from '../inputs/config/unused-patterns.ts';

/** Everything that the host reads as data, before any check code is loaded. */
export interface Project extends Folder {
  /** Where the files are: the checkout, or under `--at` a copy of that commit. */
  root: string;
  checkout: string;
  repositoryPrefix: string;
  run: Run;
  config: Config;
  /** False when the root or the config is faulty. */
  configured: boolean;
  documents: Document[];
  /** With what `annotate` gives them. Those that do not apply are among them. */
  requirements: Requirement[];
  byTarget?: Setting['byTarget'];
  /** With no target, whether it applies to any. */
  applies(id: string, target?: string): boolean;
  standards?: Report['standards'];
  signOffs?: JudgedSignOffs;
  /** Sentences with MUST that lie in no requirement. */
  unmarked: { file: string; line: number; text: string }[];
  codeTags: CodeTag[];
  lock: Lock;
  /** The lock's, or both sides of its merge conflicts joined. */
  baseline?: Baseline | undefined;
  base?: Base;
  /** The files under `--at`, and those of the merge base. */
  tree?: Tree;
  baseTree?: Tree & { config: Config };
  diagnostics: Diagnostic[];
}

/** A check file that cannot be loaded fails the gate; every other error means that nothing can be judged. */
export const isSound = (diagnostics: Diagnostic[]): boolean =>
  !diagnostics.some((diagnostic) => isProblem(diagnostic) && diagnostic.code !== 'check-file');

export const settingOf = ({ requirements, byTarget, config, baseline, base, signOffs }: Project): Setting => ({
  ...{ requirements, byTarget, config, baseline, base },
  signatures: signOffs?.signatures,
});

export function realRoot(root: string): string {
  if (existsSync(root) && statSync(root).isDirectory()) return realpathSync(root);
  throw new Refusal(problem('usage', `${root} is not a folder.`, "Give --root the project's folder."));
}

async function readFiles(project: Project, options: RunOptions, memory?: DocumentMemory): Promise<void> {
  const { root, tree } = project;
  const { config: written, diagnostics: configFaults } = await loadConfig(root);
  const config = withFlags(written, options);
  options.packed?.amend(config);
  const read = () => readDocuments(project, config, options, memory);
  const { diagnostics: specFaults, ...specs } = await (tree
    ? (await import('../inputs/snapshot/commit-documents.ts')).readDocumentsAt(tree, project.checkout, config, read)
    : read());
  Object.assign(project, specs, { config, configured: configFaults.length === 0 });

  const lock = (project.lock = converted(
    readOnce(project, 'lock', () => readLock(root)),
    specs.requirements,
  ));
  const reconciled = options.reconcile && lock.conflict && reconcile(lock.conflict, specs.requirements);
  project.baseline = reconciled || lock.baseline;
  // Where nothing was found at all, that error names the patterns.
  const unused = specs.requirements.length > 0 ? readOnce(project, 'unused', () => unusedPatterns(root, written)) : [];
  project.diagnostics = [...configFaults, ...unused, ...specFaults, ...(reconciled ? [] : lock.diagnostics)];

  if (Object.keys(config.standards).length > 0) {
    const { origins, diagnostics } = (await import('../inputs/standards/read-origins.ts')).readOrigins(root, config);
    project.standards = origins;
    project.diagnostics = project.diagnostics.concat(diagnostics);
  }
  if (specs.requirements.length === 0) {
    project.diagnostics = await (
      await import('../init/detect/advice.ts')
    ).withAdvice(root, config, project.diagnostics);
  }

  if (config.sources.length === 0) return;
  const { scanCodeTags } = await import('../inputs/code-tags/scan-code-tags.ts');
  const { tags, diagnostics } = readOnce(project, 'tags', () =>
    scanCodeTags(root, config.sources, new Set(specs.requirements.map(({ id }) => id))),
  );
  project.codeTags = tags;
  project.diagnostics = project.diagnostics.concat(diagnostics);
}

async function fillProject(project: Project, options: RunOptions, memory?: DocumentMemory): Promise<void> {
  const checkout = (project.root = project.checkout = realRoot(options.root));
  const repository = readOnce(project, 'repository', () => repositoryState(checkout));
  const at = options.at === undefined ? undefined : await resolveCommit(checkout, options.at);
  if (at)
    project.tree = await (await import('../inputs/snapshot/commit-documents.ts')).treeAt(checkout, at, options.scope);
  project.root = project.tree?.root ?? checkout;
  await readFiles(project, options, memory);
  const written = project.requirements;
  Object.assign(project, annotate(withPermalinks(written, project.baseline), project.config));
  const { commit, dirty, prefix } = await repository;
  Object.assign(project.run, at ? { commit: at, dirty: false } : { commit, dirty }, options.packed?.run);
  project.repositoryPrefix = prefix;

  if (options.base !== undefined) {
    const { readBase } = await import('../inputs/snapshot/read-base.ts');
    const found = await readBase(project, options.base, at ?? 'HEAD', options);
    project.base = found.base;
    project.baseTree = Object.assign(found.tree, { config: found.config });
    project.run.base = { ref: options.base, commit: found.commit };
    project.diagnostics.push(...found.diagnostics);
  }
  project.diagnostics.push(...(await readOnce(project, 'submodules', () => submoduleFaults(project))));
  const { config, requirements } = project;
  if (requirements.length === 0) return;
  await readSignOffs(project, options.packed?.examine);
  const setting = settingOf(project);
  const exclusionOf = exclusionsOf(setting);
  project.applies = (id, target = options.target) => targetsOf({ config, target }).some((one) => !exclusionOf(id, one));
  const selectors = (options.filters ?? []).filter((filter) => !options.takesFiles || !checkFileNamed(filter, project));
  project.diagnostics = project.diagnostics.concat(
    relationProblems(requirements),
    configProblems(config, written, setting),
    filterProblems(selectors, setting),
    unknownTargets(options.target === undefined ? [] : [options.target], config),
  );
}

/** Never throws for bad input: whatever is wrong is among its diagnostics. */
export async function readProject(
  options: RunOptions,
  memory?: DocumentMemory,
  editor?: Omit<Folder, 'root'>,
): Promise<Project> {
  const project: Project = {
    ...editor,
    root: options.root,
    checkout: options.root,
    repositoryPrefix: '',
    run: startRun(options),
    config: defaultConfig(),
    configured: false,
    documents: [],
    requirements: [],
    unmarked: [],
    applies: () => true,
    codeTags: [],
    lock: { diagnostics: [] },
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
