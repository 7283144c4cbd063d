import { problem, Refusal } from '../model/diagnostic.ts';
import type { Snapshot } from '../inputs/snapshot/snapshot.ts';
import { requirementNamed } from '../model/requirement-named.ts';
import { checkStub, checkStubPath } from './scaffold/check-stub.ts';
import { writeNew } from './scaffold/write-new.ts';
import type { Initialised } from './start-project.ts';

export function startCheck(given: string, { root, config, requirements }: Snapshot): Initialised {
  const requirement = requirementNamed(given, requirements);
  const file = checkStubPath(requirement.id, config.checks);
  if (!file) {
    const message = `No name for a new check file fits \`checks\` (${config.checks.join(', ')}).`;
    throw new Refusal(problem('cannot-scaffold', message, 'Add checks/**/*.check.ts to `checks` in upheld.yaml.'));
  }
  if (!writeNew(root, file, checkStub(requirement))) {
    throw new Refusal(problem('cannot-scaffold', `${file} is there already.`, 'Add the check to that file.', { file }));
  }
  return { written: [file], kept: [], diagnostics: [], next: `fill it in, then upheld check ${requirement.id}` };
}
