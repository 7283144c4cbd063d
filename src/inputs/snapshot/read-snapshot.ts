import { LOCK_FILE } from '../../model/baseline.ts';
import { type Config, CONFIG_FILE } from '../../model/config.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { readOnce } from '../../platform/folder.ts';
import { reconcile } from '../../verdict/baseline/reconcile.ts';
import { type LoadedConfig, loadConfig } from '../config/load-config.ts';
import type { StartProgram } from '../documents/extensions/sandboxed-parser.ts';
import { type DocumentMemory, loadDocuments } from '../documents/load-documents.ts';
import { readLock } from '../lock/lock-file.ts';
import { converted } from '../lock/older-locks.ts';
import { type RunOptions, withFlags } from '../options.ts';
import { readSignOffs } from '../sign-offs/read-sign-offs.ts';
import { withOwnersWarningsJoined } from '../standards/owner-warnings.ts';
import { annotate } from './annotate.ts';
import type { ProjectFiles } from './files.ts';
import { withPermalinks } from './permalinks.ts';
import { withRenames } from './renames.ts';
import { unselectedOf } from './select.ts';
import type { Snapshot } from './snapshot.ts';

/** The sandbox in which a project's extensions run, since they are its code. */
export interface ExtensionSandbox {
  startProgram: StartProgram;
  diagnostics: Diagnostic[];
  close(): Promise<void>;
}

export interface ReadOptions extends Pick<RunOptions, 'spec' | 'conventions' | 'attributes' | 'sandbox' | 'reconcile'> {
  /** Has the last word on the config, after the flags. */
  amend?: (config: Config) => Config;
  /** With `signers` set: the only IDs that a `select` may leave out. */
  mayLeaveOut?: Set<string>;
  /** Parsed documents that a long-running process keeps. */
  memory?: DocumentMemory | undefined;
  /** Without it, extensions are not run. */
  openExtensions?: (files: ProjectFiles, config: Config) => Promise<ExtensionSandbox>;
}

/** A project whose standards bring only their text loads none of this code. */
async function withBroughtConfig(files: ProjectFiles, loaded: LoadedConfig): Promise<LoadedConfig> {
  if (!Object.values(loaded.config.standards).some((one) => one.package !== undefined || one.checks)) return loaded;
  return (await import('../standards/with-standards.ts')).withStandards(files, loaded);
}

async function readDocuments(
  files: ProjectFiles,
  config: Config,
  baseline: Snapshot['baseline'],
  options: ReadOptions,
) {
  const { tree, checkout, isBase } = files;
  const hasExtensions = Object.values(config.extensions ?? {}).flat().length > 0;
  const extensions = hasExtensions ? await options.openExtensions?.(files, config) : undefined;
  const load = () =>
    loadDocuments(files, config, options.memory, {
      copy: tree && { of: checkout, side: isBase ? 'base' : 'at' },
      attributes: options.attributes,
      startProgram: extensions?.startProgram,
      unselectedOf: (requirements) => unselectedOf(requirements, config, options.mayLeaveOut),
    });
  try {
    const loaded = tree
      ? await (await import('./commit-documents.ts')).readFromCommit({ ...files, tree }, config, baseline, load)
      : await load();
    return { ...loaded, diagnostics: [...(extensions?.diagnostics ?? []), ...loaded.diagnostics] };
  } finally {
    await extensions?.close();
  }
}

async function readContents(files: ProjectFiles, options: ReadOptions): Promise<Omit<Snapshot, 'repository'>> {
  await files.tree?.add([CONFIG_FILE, LOCK_FILE]);
  const written = await loadConfig(files.root);
  const whole = await readOnce(files, 'standards', () => withBroughtConfig(files, written));
  const flagged = withFlags(whole.config, options);
  const config = options.amend?.(flagged) ?? flagged;

  const writtenLock = readOnce(files, 'lock', () => readLock(files.root));
  const specs = await readDocuments(files, config, writtenLock.baseline, options);
  // A standard that was not found explains why there is no requirement.
  const lacksStandard = whole.diagnostics.length > written.diagnostics.length;
  const specFaults = specs.diagnostics.filter(({ code }) => !lacksStandard || code !== 'no-requirements');
  const lock = converted(writtenLock, specs.requirements);
  const reconciled = options.reconcile && lock.conflict && reconcile(lock.conflict, specs.requirements);
  const baseline = reconciled || lock.baseline;
  const requirements = withRenames(specs.requirements, baseline);
  return {
    ...files,
    ...specs,
    ...annotate(withPermalinks(requirements, baseline), config, specs.unselected),
    unselected: specs.unselected && annotate(specs.unselected, config).requirements,
    config,
    // The base is read with the packages that are installed now, which need not be those that it names.
    configured: (files.isBase ? written : whole).diagnostics.length === 0,
    asWritten: { config: { ...written.config, standards: whole.config.standards }, requirements },
    lock,
    baseline,
    signOffFiles: await readOnce(files, 'sign-offs', () => readSignOffs(files.root)),
    diagnostics: [
      ...whole.diagnostics,
      ...withOwnersWarningsJoined(specFaults, config),
      ...(reconciled ? [] : lock.diagnostics),
    ],
  };
}

/** The one reader of a project. What is wrong in its files is among the diagnostics, so that one run shows it all. */
export async function readSnapshot(files: ProjectFiles, options: ReadOptions = {}): Promise<Snapshot> {
  const [contents, repository] = await Promise.all([readContents(files, options), files.repository()]);
  return Object.freeze({ ...contents, repository });
}
