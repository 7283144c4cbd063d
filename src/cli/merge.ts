import { mergeShards } from '../pipeline/merge.ts';
import { readProject } from '../pipeline/project.ts';
import { type Flags, runOptions } from './flags.ts';
import { preparePublisher } from './publish.ts';

export async function run(flags: Flags, files: string[]): Promise<number> {
  const publish = preparePublisher(flags);
  const options = runOptions(flags);
  return publish(mergeShards(await readProject(options), files, options));
}
