import path from 'node:path';
import { evaluate, type Evaluation, type RunOptions, siteDataOf } from '../pipeline.ts';
import { realRoot, readSoundProject } from '../pipeline/project.ts';
import { plain } from '../reporters/plain-text.ts';
import { assertWritable, writeSite } from '../site/write-site.ts';
import { type Flags, runOptions } from './flags.ts';
import { print } from './output.ts';
import { withProgress } from './progress.ts';
import { preparePublisher } from './publish.ts';

interface BuildFlags extends Flags {
  out?: string;
  search: boolean;
  report?: string;
}

async function loadEvaluation(options: RunOptions, file: string): Promise<Evaluation> {
  const { savedEvaluation } = await import('../pipeline/saved-report.ts');
  return savedEvaluation(await readSoundProject(options), file, options);
}

export async function run({ out: given, search, report, ...flags }: BuildFlags): Promise<number> {
  const publish = preparePublisher(flags);
  const options = runOptions(flags);
  const out = path.resolve(given ?? path.join(flags.root, 'dist'));
  assertWritable(out, realRoot(flags.root));

  const evaluation = await (report === undefined
    ? withProgress('checks', (onProgress) => evaluate({ ...options, onProgress }))
    : loadEvaluation(options, report));
  // Written for an invalid run too: an earlier, greener site must not stay in its place.
  const notices = await writeSite(await siteDataOf(evaluation), { out, search });
  evaluation.report.diagnostics.push(...notices);
  const exitCode = await publish(evaluation);
  if (!flags.json) print(process.stderr, plain(`Wrote the site: ${path.relative('.', path.join(out, 'index.html'))}`));
  return exitCode;
}
