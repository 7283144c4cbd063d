import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Secret } from '../../model/secret.ts';
import type { Snapshot } from '../../inputs/snapshot/snapshot.ts';
import { createHider } from '../secrets/hide.ts';
import { secretsInSource } from '../secrets/in-source.ts';
import { givenSecrets, secretRulesOf } from '../secrets/rules.ts';
import { loadProblem, readCheckSource } from './check-files.ts';
import { importSearcher } from './file-secrets.ts';
import type { FileRun } from './run-checks.ts';

/** Why files did not load. What a file threw may hold a secret of its own, of an import, or one that checks `met`. */
export async function loadProblems(loads: Pick<FileRun, 'file' | 'reply'>[], project: Snapshot, met: Secret[] = []) {
  const rules = secretRulesOf(project);
  const secretsOfImport = importSearcher(project.root, project.config.proofs, rules);
  const problems: Diagnostic[] = [];
  for (const { file, reply } of loads) {
    const problem = loadProblem(file, reply);
    if (!problem) continue;
    const own = secretsInSource(readCheckSource(project.root, file), rules);
    const imported = (await Promise.all(reply.imports.map(secretsOfImport))).flat();
    const { hide } = createHider([...met, ...own, ...imported, ...givenSecrets(project)], rules);
    problems.push({ ...problem, message: hide(problem.message) });
  }
  return problems;
}
