import { Refusal } from '../model/diagnostic.ts';
import type { Report } from '../model/report.ts';
import { remedies } from '../outputs/wording/remedies.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import type { RunOptions } from '../inputs/options.ts';
import { readSoundProject } from '../pipeline/project.ts';
import { requirementNamed } from '../model/requirement-named.ts';
import { type Flags, RUN_FLAGS, usage } from './flags.ts';

export const FLAGS = { ...RUN_FLAGS, select: 'list', at: 'string', target: 'string' } as const;
export type ExplainOptions = Pick<Flags, keyof typeof FLAGS | 'signal'>;
export interface Explanation extends Report {
  /** What would make it pass, a step for each thing that stands in the way. */
  remedies: string[];
}

export async function run({ filters = [], ...options }: RunOptions): Promise<Explanation> {
  if (filters.length === 0) throw usage('No requirement was named.', 'Give its ID, or a selector.');
  const { requirements } = await readSoundProject(options);
  // A plain ID may be a former one.
  const selectors = filters.map((given) => (/[*=!\s]/.test(given) ? given : requirementNamed(given, requirements).id));
  const { report } = await evaluate({ ...options, filters: selectors });
  if (report.gate.verdict === 'invalid') throw new Refusal(...report.diagnostics);
  return { ...report, remedies: report.requirements.flatMap((requirement) => remedies(requirement, report)) };
}
