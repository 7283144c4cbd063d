import type { Baseline } from '../../model/baseline.ts';
import { type Config, defaultConfig } from '../../model/config.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { RepositoryState } from '../../platform/git/repository.ts';
import type { Tree } from '../../platform/git/tree.ts';
import type { LoadedDocuments } from '../documents/load-documents.ts';
import type { Lock } from '../lock/lock-file.ts';
import type { SignOffFiles } from '../sign-offs/read-sign-offs.ts';
import type { Annotated } from './annotate.ts';
import type { ProjectFiles } from './files.ts';

interface Contents extends Omit<ProjectFiles, 'repository'>, LoadedDocuments, Annotated {
  repository: RepositoryState;
  /** As the flags amend it. */
  config: Config;
  /** False when the root or the config is faulty. */
  configured: boolean;
  /** Before the flags amend the config, and before `annotate` adds to the requirements. */
  asWritten: { config: Config; requirements: Requirement[] };
  lock: Lock;
  /** The lock's, or both sides of its merge conflicts joined. */
  baseline?: Baseline | undefined;
  signOffFiles: SignOffFiles;
}

/** All that a project says at one moment, read as data. None of its checks has been loaded. */
export type Snapshot = Readonly<Contents>;

/** The project at the merge base. Its diagnostics are only what the reviewer of the change should know. */
export interface BaseSnapshot extends Snapshot {
  readonly ref: string;
  readonly commit: string;
  readonly tree: Tree;
  readonly baseline: Baseline;
  readonly changedFiles: Set<string>;
  /** From the old path to the new. */
  readonly renamedFiles: Map<string, string>;
}

/** Stands for a project whose files cannot be reached. */
export const unreadable = (root: string, diagnostics: Diagnostic[]): Snapshot => ({
  root,
  checkout: root,
  repository: { commit: null, dirty: false, prefix: '' },
  config: defaultConfig(),
  configured: false,
  asWritten: { config: defaultConfig(), requirements: [] },
  documents: [],
  requirements: [],
  unmarked: [],
  lock: { diagnostics: [] },
  signOffFiles: { records: [], malformed: [] },
  diagnostics,
});
