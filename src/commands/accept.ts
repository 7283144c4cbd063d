import type { Finding, Report } from '../model/report.ts';
import { acceptEvaluation } from '../pipeline/accept.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import { command } from './command.ts';
import type { Flags, RunFlag } from './flags.ts';
import { readWithAdvice } from './read-project.ts';

export interface AcceptOptions extends Pick<Flags, RunFlag | 'select' | 'signal'> {
  /** Why a step down may stand. */
  reason?: string;
}

export interface AcceptResult extends Report {
  accepted: { written: boolean; recorded: Finding[] };
}

export const accept = command('accept', async (options, { reason }: AcceptOptions): Promise<AcceptResult> => {
  const { now, base } = await readWithAdvice({ ...options, reconcile: true });
  const evaluation = await evaluate({ now, base, results: gatherResults }, options);
  const { report, ...accepted } = await acceptEvaluation(evaluation, reason);
  return { ...report, accepted };
});
