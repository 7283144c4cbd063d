import type { ChangedProofs } from '../../model/proof.ts';
import type { RunOptions } from '../../inputs/options.ts';
import type { Project } from '../project.ts';
import type { Gathered } from './touched.ts';

/**
 * The proofs that differ between the base and the working tree, with each of the base's run against the working tree.
 * Unless a proof file has changed, this parses nothing and opens no sandbox.
 */
export async function compareProofs(
  project: Project,
  options: RunOptions,
  gathered: Gathered,
): Promise<ChangedProofs | undefined> {
  if (!project.base || options.shard) return undefined;
  const { touchedProofs } = await import('./touched.ts');
  const touched = await touchedProofs(project, options, gathered);
  if (!touched) return { before: [], now: [] };
  return (await import('./compare.ts')).compareTouched(project, options, gathered, touched);
}
