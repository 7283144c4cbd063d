import type { RunOptions } from '../../inputs/options.ts';
import type { Replayed } from '../../model/proof.ts';
import type { Project, Results } from '../project.ts';

/** Holds a change to the base's checks, evidence and config. A run with no base loads none of that code. */
export async function replayBase(
  project: Project,
  options: RunOptions,
  gathered: Results,
): Promise<Replayed | undefined> {
  const { base } = project;
  if (!base || options.shard) return undefined;
  const imports = new Map(gathered.checkFiles.map((one) => [one.file, one.imports]));
  const importsOf = (file: string) => imports.get(file) ?? [];
  return (await import('./replay-change.ts')).replayChange({ project, base, options, gathered, importsOf });
}
