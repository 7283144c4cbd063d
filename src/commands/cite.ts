import type { Citable } from '../verdict/citations/verify.ts';
import { judgeResults } from '../pipeline/report.ts';
import type { RunOptions } from '../inputs/options.ts';
import { readSoundProject } from '../pipeline/project.ts';

export { type Citable, citationUrl, citationVerifier } from '../verdict/citations/verify.ts';

/** Judging no results gives the former and removed IDs just as the site's permalinks have them. */
export async function readCitable(options: RunOptions): Promise<Citable> {
  const project = await readSoundProject(options);
  const { report } = judgeResults(project, { results: [], checkFiles: [], diagnostics: [] }, options);
  // A report leaves out a former ID that another requirement now has.
  const requirements = [...report.requirements, ...(report.excluded ?? [])].map((one) => ({
    ...one,
    was: [...new Set([...one.was, ...(project.baseline?.get(one.id)?.was ?? [])])],
  }));
  return { requirements, removed: report.removed, siteUrl: project.config.site.url };
}
