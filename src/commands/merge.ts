import { evaluate } from '../pipeline/evaluate.ts';
import type { Project } from '../proofs/project.ts';
import { resultsOfShards } from '../proofs/saved-reports/saved-results.ts';
import { command } from './command.ts';
import { readWithAdvice } from './read-project.ts';

/** Its arguments are files, not selectors. */
export const merge = command('merge', async ({ filters: files = [], ...options }, _flags, outputs) => {
  const { now, base } = await readWithAdvice(options);
  outputs.clearEarlier();
  const results = (project: Project) => resultsOfShards(files, project);
  return outputs.publish(await evaluate({ now, base, results }, options));
});
