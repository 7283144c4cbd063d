import type { Finding, Report } from '../model/report.ts';
import { acceptEvaluation } from '../pipeline/accept.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import type { RunOptions } from '../inputs/options.ts';
import { type Flags, RUN_FLAGS } from './flags.ts';

export const FLAGS = { ...RUN_FLAGS, select: 'list', reason: 'string' } as const;
export interface AcceptOptions extends Pick<Flags, keyof typeof RUN_FLAGS | 'select' | 'signal'> {
  /** Why a step down may stand. */
  reason?: string;
}
export interface AcceptResult extends Report {
  accepted: { written: boolean; recorded: Finding[] };
}

export async function run(options: RunOptions, { reason }: AcceptOptions): Promise<AcceptResult> {
  const { report, ...accepted } = await acceptEvaluation(await evaluate({ ...options, reconcile: true }), reason);
  return { ...report, accepted };
}
