import { usage } from '../model/diagnostic.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import { withCheckFilesResolved } from './check-file-filters.ts';
import { command } from './command.ts';
import { readWithAdvice } from './read-project.ts';

export const check = command('check', async (asked, _flags, outputs) => {
  if (asked.shard && asked.filters?.length)
    throw usage('A shard cannot be filtered by ID.', 'Drop the IDs, or --shard.');
  const { now, base } = await readWithAdvice(asked);
  outputs.clearEarlier();
  const options = await withCheckFilesResolved(now, asked);
  return outputs.publish(await evaluate({ now, base, results: gatherResults }, options));
});
