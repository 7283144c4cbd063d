import { realRoot } from '../inputs/snapshot/files.ts';
import { assertWritable } from '../outputs/site/writing/out-folder.ts';
import { writeSite } from '../outputs/site/writing/write-site.ts';
import { evaluate, type Inputs } from '../pipeline/evaluate.ts';
import { siteDataOf } from '../pipeline/site-data/site-data.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import { command } from './command.ts';
import type { Flags } from './flags.ts';
import { siteFolder } from './outputs/destinations.ts';
import { readWithAdvice } from './read-project.ts';

export interface BuildOptions extends Omit<Flags, 'select' | 'target' | 'shard'> {
  /** Where the site goes; by default `dist` in the project. */
  out?: string;
  search?: boolean;
  /** A saved report, whose results are judged and rendered in place of a run. */
  report?: string;
}

async function sourceOfResults(savedReport: string | undefined): Promise<Inputs['results']> {
  if (savedReport === undefined) return gatherResults;
  const { resultsOfReport } = await import('../proofs/saved-reports/saved-results.ts');
  return (project) => resultsOfReport(savedReport, project);
}

export const build = command('build', async (options, flags: BuildOptions, outputs) => {
  const { search = true, signal } = flags;
  const out = siteFolder(options.root, flags.out);
  assertWritable(out, realRoot(options.root));
  const { now, base } = await readWithAdvice(options);
  outputs.clearEarlier();
  const evaluation = await evaluate({ now, base, results: await sourceOfResults(flags.report) }, options);
  outputs.spareEvidence(evaluation.report);
  // Written for an invalid run too: an earlier, greener site must not stay in its place.
  const notices = await writeSite(await siteDataOf(evaluation), { out, search, signal });
  return outputs.publish(evaluation, notices);
});
