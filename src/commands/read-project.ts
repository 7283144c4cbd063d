import type { RunOptions } from '../inputs/options.ts';
import { isSound, Refusal } from '../model/diagnostic.ts';
import { projectOf } from '../pipeline/project.ts';
import { type ReadingWay, readSnapshots, type Snapshots } from '../pipeline/read.ts';
import type { Project } from '../proofs/project.ts';

/** As `readSnapshots`. Where no requirement is found, the error also says where some seem to be. */
export async function readWithAdvice(options: RunOptions, way?: ReadingWay): Promise<Snapshots> {
  const { now, base } = await readSnapshots(options, way);
  if (!now.diagnostics.some(({ code }) => code === 'no-requirements')) return { now, base };
  const { withAdvice } = await import('../init/detect/advice.ts');
  return { now: { ...now, diagnostics: await withAdvice(now.root, now.config, now.diagnostics) }, base };
}

/** For a command that judges nothing. Whatever is wrong is among the diagnostics. */
export const readProject = async (options: RunOptions, way?: ReadingWay): Promise<Project> =>
  projectOf(await readWithAdvice(options, way), options);

/** As `readProject`, but throws a Refusal for a faulty project. */
export async function readSoundProject(options: RunOptions): Promise<Project> {
  const project = await readProject(options);
  if (isSound(project.diagnostics)) return project;
  throw new Refusal(...project.diagnostics);
}
