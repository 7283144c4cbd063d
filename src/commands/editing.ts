// What the servers for editors and agents need of the stages, beyond the commands.
import { checkStub, checkStubPath } from '../init/scaffold/check-stub.ts';
import type { DocumentMemory } from '../inputs/documents/load-documents.ts';
import { workingTree } from '../inputs/snapshot/files.ts';
import type { Baseline } from '../model/baseline.ts';
import type { Requirement } from '../model/requirement.ts';
import type { Folder } from '../platform/folder.ts';
import { hasEntry } from '../platform/project-files.ts';
import type { Project } from '../proofs/project.ts';
import { lockedSide } from '../verdict/baseline/locked.ts';
import { command } from './command.ts';
import type { Flags, RunFlag } from './flags.ts';
import { readProject } from './read-project.ts';

export type { Project };
export { takesIn } from '../init/scaffold/globs.ts';
export { tagsIn } from '../inputs/code-tags/scan-code-tags.ts';
export { createDocumentMemory } from '../inputs/documents/load-documents.ts';
export { isId } from '../inputs/documents/marker.ts';
export { DOCUMENT_EXTENSION, isMarkdown } from '../inputs/documents/source.ts';
export { verifyQuotes } from '../verdict/status/clauses.ts';

/** What the person who started the server chose. No request can add to it. */
export interface ServerFlags extends Pick<Flags, Exclude<RunFlag, 'base'> | 'signal'> {
  root: string;
}

type Editing = ServerFlags & Omit<Folder, 'root'> & { memory?: DocumentMemory };

/** The project as it would be with the editor's texts saved. */
export const readEdited = command('read', (options, { unsaved, remembered, memory }: Editing) =>
  readProject(options, { files: workingTree(options.root, { unsaved, remembered }), memory }),
);

/** What the baseline says of a requirement, with its children, under its present ID or a former one. */
export function lastAccepted(requirement: Pick<Requirement, 'id' | 'was'>, baseline: Baseline | undefined) {
  const locked = lockedSide(baseline);
  const [entry] = locked.entriesFor(requirement);
  return entry && { entry, status: entry.status === 'excluded' ? entry.status : locked.statusOf(entry.id) };
}

/** The file that `upheld init --check` would write. It has no path where no name fits the config's `checks`. */
export function draftCheck({ root, config }: Project, requirement: Requirement) {
  const file = checkStubPath(requirement.id, config.checks);
  return { file, exists: file !== undefined && hasEntry(root, file), source: checkStub(requirement) };
}

export { checksBroughtBy } from '../proofs/runner/find-checks.ts';
