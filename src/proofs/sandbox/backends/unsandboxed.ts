import { mkdtempSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runtimeFolder } from '../../../platform/installation.ts';
import type { SandboxConfig } from '../../../model/config.ts';
import { cacheVariables, HEAP_LIMIT, startsPrograms, viewOf, type Driver } from '../driver.ts';
import { findChromium, NO_CHROMIUM, playwrightFolder } from '../host/host-programs.ts';

/** The host, with its environment and its home folder. */
export const unsandboxedDriver = (root: string, config: SandboxConfig): Driver => ({
  backend: 'unsandboxed',
  lacks: (need) => (need === 'browser' && !findChromium(root, config.chromium) ? NO_CHROMIUM : undefined),
  launch(program, profile) {
    const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'upheld-scratch-')));
    const chromium = profile.needs.includes('browser') && findChromium(root, config.chromium);
    return {
      command: process.execPath,
      args: [HEAP_LIMIT, path.join(runtimeFolder, program)],
      env: {
        ...process.env,
        ...cacheVariables(profile),
        PATH: [process.env.PATH, path.dirname(process.execPath)].filter(Boolean).join(path.delimiter),
        TMPDIR: scratch,
        TEMP: scratch,
      },
      cwd: profile.root,
      view: {
        ...viewOf(profile, scratch),
        hidden: [],
        ...(chromium && { browser: { chromium, playwright: path.join(playwrightFolder(), 'index.mjs') } }),
      },
      strays: startsPrograms(profile.needs),
      temporary: scratch,
    };
  },
});
