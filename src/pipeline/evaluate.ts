import { diagnosticsOf } from '../model/diagnostic.ts';
import { withCheckFilesResolved } from '../commands/check-file-filters.ts';
import { type Evaluation, invalidEvaluation, judgeRun } from './report.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import type { LiveMemory } from '../commands/dev/live-memory.ts';
import type { RunOptions } from '../inputs/options.ts';
import { isSound, readProject } from './project.ts';

export type { Evaluation, RunOptions };

/** Files → documents; checks → results; both and the baseline → report. Bad input gives an invalid report. */
export async function evaluate(asked: RunOptions, memory?: LiveMemory): Promise<Evaluation> {
  const project = await readProject(asked, memory?.documents);
  asked.onRead?.();
  // A faulty config may not say which sandbox it meant, so no check code is loaded under it.
  if (!project.configured) return invalidEvaluation(project, []);
  try {
    const options = await withCheckFilesResolved(project, asked);
    const results = await gatherResults(project, options, memory);
    if (isSound(project.diagnostics) && isSound(results.diagnostics)) return await judgeRun(project, results, options);
    return invalidEvaluation(project, results.diagnostics);
  } catch (error) {
    return invalidEvaluation(project, diagnosticsOf(error));
  }
}
