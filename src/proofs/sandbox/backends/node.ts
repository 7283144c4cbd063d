import { mkdtempSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runtimeFolder } from '../../../platform/installation.ts';
import { HEAP_LIMIT, opensSockets, startsPrograms, viewOf, type Driver } from '../driver.ts';
import { outermost } from '../../../platform/paths.ts';

const knows = (flag: string) => process.allowedNodeEnvironmentFlags.has(flag);

export const nodeDriver: Driver = {
  backend: 'node',
  lacks: (need) => (startsPrograms([need]) ? `the node sandbox does not grant ${need}` : undefined),
  launch(program, profile) {
    const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'upheld-scratch-')));
    // Node's permission model loses track of a folder when it is also given a path inside it.
    const readable = outermost([profile.root, runtimeFolder, scratch, ...profile.readOnly]);
    return {
      command: process.execPath,
      args: [
        knows('--permission') ? '--permission' : '--experimental-permission',
        '--no-warnings',
        ...readable.map((folder) => `--allow-fs-read=${folder}`),
        `--allow-fs-write=${scratch}`,
        ...(opensSockets(profile.needs) && knows('--allow-net') ? ['--allow-net'] : []),
        HEAP_LIMIT,
        path.join(runtimeFolder, program),
      ],
      env: {
        ...profile.passed,
        HOME: scratch,
        TMPDIR: scratch,
        ...(process.platform === 'win32' && { TEMP: scratch }),
      },
      cwd: profile.root,
      view: viewOf(profile, scratch),
      temporary: scratch,
    };
  },
};
