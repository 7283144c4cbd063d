import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

export const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'chrome'];
export const NO_CHROMIUM = 'Chromium was not found; install it, or set sandbox.chromium';

/** Relative entries are left out: they would find programs of the project under test. */
export const searchPath = (): string[] =>
  (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export function findProgram(name: string): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return searchPath()
    .map((folder) => path.join(folder, file))
    .find(isProgram);
}

/** Chromium's real path. `configured` is a path or a name on PATH. */
export function findChromium(root: string, configured?: string): string | undefined {
  const candidates = configured
    ? [path.resolve(root, configured), findProgram(configured)]
    : CHROMIUM_NAMES.map(findProgram);
  const found = candidates.find((file) => file && isProgram(file));
  return found && realpathSync(found);
}

export const playwrightFolder = (): string =>
  path.dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
