import path from 'node:path';
import { escapePath } from 'tinyglobby';
import type { Baseline } from '../../model/baseline.ts';
import type { Config } from '../../model/config.ts';
import { type Diagnostic, isProblem, problem, warning } from '../../model/diagnostic.ts';
import type { Requirement } from '../../model/requirement.ts';
import { globReach } from '../../platform/git/glob-reach.ts';
import { unfetchedSubmodules } from '../../platform/git/submodules.ts';
import type { Snapshot } from './snapshot.ts';

/** The project's `spec` and each standard's, all from the project's root. */
export const specGlobs = ({ spec, standards }: Config): string[][] => [
  spec,
  ...Object.values(standards).map(({ folder, spec: own }) =>
    own.map((glob) => glob.replace(/^!?/, (sign) => `${sign}${escapePath(path.posix.normalize(folder))}/`)),
  ),
];

export function lacksAny(baseline: Baseline | undefined, requirements: Requirement[]): boolean {
  if (!baseline) return false;
  const found = new Set(requirements.flatMap(({ id, was }) => [id, ...was]));
  return [...baseline.values()].some(({ id, status }) => status !== 'removed' && !found.has(id));
}

/** One that may hold part of the spec stops the run if anything is lacking, which would otherwise read as removed. */
export function absentSubmodules(folders: string[], config: Config, isLacking: boolean, when: string): Diagnostic[] {
  return folders.map((folder) => {
    const mayHoldSpec = specGlobs(config).some((globs) => globReach(globs).enters(folder));
    const message = `The submodule ${folder} is not checked out at the commit that git records ${when}, so ${mayHoldSpec ? 'requirements' : 'files'} in it cannot be read.`;
    const hint = `Run \`git submodule update --init --recursive\`, then \`git fetch\` in it (with --unshallow, if it is shallow).`;
    return mayHoldSpec && isLacking
      ? problem('absent-submodule', message, hint)
      : warning('absent-submodule', message, hint);
  });
}

/** A working tree is searched for them only when something is lacking. */
export async function submoduleFaults(now: Snapshot, base: Snapshot | undefined): Promise<Diagnostic[]> {
  const { tree, checkout, config, baseline, requirements, diagnostics } = now;
  // The base may have been refused for one already.
  if (diagnostics.some(({ code }) => code === 'absent-submodule')) return [];
  const isLacking =
    diagnostics.some(isProblem) || [baseline, base?.baseline].some((one) => lacksAny(one, requirements));
  if (tree) return absentSubmodules([...tree.absentSubmodules], config, isLacking, 'in that commit');
  return isLacking
    ? absentSubmodules(await unfetchedSubmodules(checkout), config, true, 'in git').filter(isProblem)
    : [];
}
