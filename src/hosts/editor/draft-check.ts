import { checkStub, checkStubPath } from '../../init/scaffold/check-stub.ts';
import type { Requirement } from '../../model/requirement.ts';
import type { Project } from '../../pipeline/project.ts';
import { hasEntry } from '../../platform/project-files.ts';

/** The file that `upheld init --check` would write. It has no path where no name fits the config's `checks`. */
export function draftCheck({ root, config }: Project, requirement: Requirement) {
  const file = checkStubPath(requirement.id, config.checks);
  return { file, exists: file !== undefined && hasEntry(root, file), source: checkStub(requirement) };
}
