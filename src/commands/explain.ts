import { isSound, Refusal, usage } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import { requirementNamed } from '../model/requirement-named.ts';
import { remedies } from '../outputs/wording/remedies.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import { command } from './command.ts';
import type { Flags, RunFlag } from './flags.ts';
import { readWithAdvice } from './read-project.ts';

export type ExplainOptions = Pick<Flags, RunFlag | 'select' | 'at' | 'target' | 'signal'>;

export interface Explanation extends Report {
  /** What would make it pass, a step for each thing that stands in the way. */
  remedies: string[];
}

export const explain = command<ExplainOptions, Explanation>('explain', async ({ filters = [], ...options }) => {
  if (filters.length === 0) throw usage('No requirement was named.', 'Give its ID, or a selector.');
  const { now, base } = await readWithAdvice(options);
  if (!isSound(now.diagnostics)) throw new Refusal(...now.diagnostics);
  // A plain ID may be a former one.
  const present = (given: string) => (/[*=!\s]/.test(given) ? given : requirementNamed(given, now.requirements).id);
  const { report } = await evaluate(
    { now, base, results: gatherResults },
    { ...options, filters: filters.map(present) },
  );
  if (report.gate.verdict === 'invalid') throw new Refusal(...report.diagnostics);
  return { ...report, remedies: report.requirements.flatMap((requirement) => remedies(requirement, report)) };
});
