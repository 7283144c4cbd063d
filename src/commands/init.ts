import { addStandards } from '../init/add-standards.ts';
import { startCheck } from '../init/start-check.ts';
import { startProject } from '../init/start-project.ts';
import { realRoot } from '../inputs/snapshot/files.ts';
import { command } from './command.ts';
import type { Flags } from './flags.ts';
import { readSoundProject } from './read-project.ts';

export { foundIn, offerLines } from '../init/detect/advice.ts';
export type { Initialised } from '../init/start-project.ts';

export interface InitOptions extends Flags {
  workflows?: boolean;
  /** Only starts a check for this requirement. */
  check?: string;
  /** Adds these standards, each an installed package or a built-in one. */
  standard?: string[];
}

export const init = command('init', async (options, { workflows = false, check, standard }: InitOptions) => {
  if (standard?.length) return addStandards(realRoot(options.root), standard, options, workflows);
  return check === undefined ? startProject(options, workflows) : startCheck(check, await readSoundProject(options));
});
