import type { RunOptions } from '../../inputs/options.ts';
import type { Replayed } from '../../model/proof.ts';
import type { Project } from '../project.ts';
import type { Gathered } from './touched.ts';

/** Holds a change to the base's checks, evidence and config. A run with no base loads none of that code. */
export async function replayBase(
  project: Project,
  options: RunOptions,
  gathered: Gathered,
): Promise<Replayed | undefined> {
  const { base } = project;
  if (!base || options.shard) return undefined;
  return (await import('./replay-change.ts')).replayChange({ project, base, options, gathered });
}
