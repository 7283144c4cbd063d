import path from 'node:path';
import { runtimeFolder } from '../../platform/installation.ts';
import type { Profile, Workspace } from './driver.ts';
import { playwrightFolder } from './host/host-programs.ts';

/**
 * For a backend's trial start: every folder and every kind of mount that a worker gets. What it hides is Upheld's own,
 * so that no file in the project can make the trial fail and force a weaker sandbox.
 */
export const trialProfile = ({ root, cacheRoot, readOnly }: Workspace): Profile => ({
  needs: ['exec'],
  root,
  readOnly: [...readOnly, cacheRoot, runtimeFolder, playwrightFolder()],
  hidden: [
    { path: path.join(playwrightFolder(), 'package.json'), kind: 'file' },
    { path: path.join(playwrightFolder(), 'bin'), kind: 'folder' },
  ],
  passed: {},
});
