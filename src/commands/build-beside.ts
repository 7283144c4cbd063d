import type { SiteData } from '../model/site-data.ts';
import { writeSiteBeside } from '../outputs/site/writing/write-site.ts';
import { evaluate, type Evaluation } from '../pipeline/evaluate.ts';
import { siteDataOf } from '../pipeline/site-data/site-data.ts';
import { gatherResults } from '../proofs/gather/gather-results.ts';
import type { BuildOptions } from './build.ts';
import { command } from './command.ts';
import { readWithAdvice } from './read-project.ts';

// `build` in two steps, for a host whose own pages show statuses before it knows where the site goes.

export interface PreparedSite {
  evaluation: Evaluation;
  data: SiteData;
}

export const prepareSite = command('prepare', async (options): Promise<PreparedSite> => {
  const evaluation = await evaluate({ ...(await readWithAdvice(options)), results: gatherResults }, options);
  return { evaluation, data: await siteDataOf(evaluation) };
});

interface Beside extends BuildOptions {
  out: string;
  prepared: Promise<PreparedSite>;
  /** What to do when a path of the site is taken. */
  clashHint: string;
}

/** Writes the site into a folder that another program has filled. */
export const buildBeside = command('build', async (_options, { out, search = true, ...flags }: Beside, outputs) => {
  const { evaluation, data } = await flags.prepared;
  const notices = await writeSiteBeside(data, { out, search }, flags.clashHint);
  return outputs.publish(evaluation, notices);
});
