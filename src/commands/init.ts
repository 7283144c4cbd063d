import { startCheck } from '../init/start-check.ts';
import { startProject } from '../init/start-project.ts';
import { command } from './command.ts';
import type { Flags } from './flags.ts';
import { readSoundProject } from './read-project.ts';

export { foundIn, offerLines } from '../init/detect/advice.ts';
export type { Initialised } from '../init/start-project.ts';

export interface InitOptions extends Flags {
  workflows?: boolean;
  /** Only starts a check for this requirement. */
  check?: string;
}

export const init = command('init', async (options, { workflows = false, check }: InitOptions) =>
  check === undefined ? startProject(options, workflows) : startCheck(check, await readSoundProject(options)),
);
