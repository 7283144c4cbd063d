import path from 'node:path';
import type { Report } from '../model/report.ts';
import { assertWritable, writeSite } from '../outputs/site/writing/write-site.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import { guardingSite } from '../pipeline/guard-site.ts';
import type { RunOptions } from '../inputs/options.ts';
import { realRoot } from '../pipeline/project.ts';
import { published } from '../pipeline/publish.ts';
import { siteDataOf } from '../pipeline/site-data/site-data.ts';
import type { Hooks } from './command.ts';
import { type Flags, GATE_FLAGS, RUN_FLAGS } from './flags.ts';

export const FLAGS = { ...RUN_FLAGS, ...GATE_FLAGS, out: 'string', search: 'boolean', report: 'string' } as const;
export interface BuildOptions extends Omit<Flags, 'select' | 'target' | 'shard'> {
  /** Where the site goes; by default `dist` in the project. */
  out?: string;
  search?: boolean;
  /** A saved report, whose results are judged and rendered in place of a run. */
  report?: string;
}

export function run(options: RunOptions, flags: BuildOptions, { onOutput }: Hooks): Promise<Report> {
  const { reporter, report, search = true } = flags;
  const out = path.resolve(flags.out ?? path.join(options.root, 'dist'));
  return published({ reporter, onOutput }, async (onRead) =>
    guardingSite(out, async () => {
      assertWritable(out, realRoot(options.root));
      const evaluation = await (report === undefined
        ? evaluate({ ...options, onRead })
        : (await import('../proofs/saved-reports/evaluate-saved.ts')).evaluateReport(report, { ...options, onRead }));
      // Written for an invalid run too: an earlier, greener site must not stay in its place.
      const notices = await writeSite(await siteDataOf(evaluation), { out, search, signal: flags.signal });
      evaluation.report.diagnostics.push(...notices);
      return evaluation;
    }),
  );
}
