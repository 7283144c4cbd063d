import { diagnosticsOf } from './model/diagnostic.ts';
import type { SiteData } from './model/site-data.ts';
import { type Evaluation, invalidEvaluation, judgeResults } from './pipeline/evaluation.ts';
import { gatherResults } from './pipeline/gather-results.ts';
import { createLiveMemory, type LiveMemory } from './pipeline/live-memory.ts';
import type { RunOptions } from './pipeline/options.ts';
import { isSound, readProject } from './pipeline/project.ts';
import { siteDataOf } from './pipeline/site-data.ts';

export type { Evaluation, RunOptions };
export { readProject, siteDataOf };

/** Files → documents; checks → results; both and the baseline → report. Bad input gives an invalid report. */
export async function evaluate(options: RunOptions, memory?: LiveMemory): Promise<Evaluation> {
  const project = await readProject(options, memory?.documents);
  // A faulty config may not say which sandbox it meant, so no check code is loaded under it.
  if (!project.configured) return invalidEvaluation(project, []);
  try {
    const results = await gatherResults(project, options, memory);
    if (isSound(project.diagnostics) && isSound(results.diagnostics)) return judgeResults(project, results, options);
    return invalidEvaluation(project, results.diagnostics);
  } catch (error) {
    return invalidEvaluation(project, diagnosticsOf(error));
  }
}

/** For `dev`: each refresh reruns only the checks that the changed project paths can affect. */
export function createLiveSession(options: RunOptions) {
  const memory = createLiveMemory();
  return {
    async refresh(changed: string[]): Promise<SiteData> {
      await memory.forget(changed);
      return siteDataOf(await evaluate(options, memory));
    },
    close: (): Promise<void> => memory.closeSandbox(),
  };
}
