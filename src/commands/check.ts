import type { Report } from '../model/report.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import type { RunOptions } from '../inputs/options.ts';
import { published } from '../pipeline/publish.ts';
import type { Hooks } from './command.ts';
import { type Flags, GATE_FLAGS, RUN_FLAGS, usage } from './flags.ts';

export const FLAGS = { ...RUN_FLAGS, ...GATE_FLAGS, select: 'list', target: 'string', shard: 'shard' } as const;
export type CheckOptions = Flags;

export function run(options: RunOptions, { reporter }: CheckOptions, { onOutput }: Hooks): Promise<Report> {
  if (options.shard && options.filters?.length)
    throw usage('A shard cannot be filtered by ID.', 'Drop the IDs, or --shard.');
  return published({ reporter, onOutput }, (onRead) => evaluate({ ...options, takesFiles: true, onRead }));
}
