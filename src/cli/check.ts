import { problem, Refusal } from '../model/diagnostic.ts';
import { evaluate } from '../pipeline.ts';
import { type Flags, runOptions } from './flags.ts';
import { print } from './output.ts';
import { withProgress } from './progress.ts';
import { preparePublisher } from './publish.ts';

export async function run(flags: Flags, filters: string[]): Promise<number> {
  const { shard, json, reporter = [] } = flags;
  if (shard && filters.length > 0) {
    throw new Refusal(problem('usage', 'A shard cannot be filtered by ID.', 'Drop the IDs, or --shard.'));
  }
  const unsaved = shard && !json && !reporter.some((given) => /^json(=|$)/.test(given));
  const file = unsaved && `upheld-shard-${shard.index}-of-${shard.of}.json`;
  const publish = preparePublisher(file ? { ...flags, reporter: [...reporter, `json=${file}`] } : flags);
  const exitCode = await publish(
    await withProgress('checks', (onProgress) => evaluate({ ...runOptions(flags, filters), onProgress })),
  );
  if (file) print(process.stderr, `Wrote ${file}`);
  return exitCode;
}
