import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { playwrightBrowsers } from './playwright-browsers.ts';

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
  const file = process.platform === 'win32' ? name.replace(/(\.exe)?$/i, '.exe') : name;
  return searchPath()
    .map((folder) => path.join(folder, file))
    .find(isProgram);
}

/** On Windows and macOS, an installed browser is not on PATH. */
function installedBrowsers(): string[] {
  if (process.platform === 'darwin') {
    const apps = ['Chromium', 'Google Chrome', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`);
    return apps.flatMap((app) => ['/', os.homedir()].map((top) => path.join(top, 'Applications', app)));
  }
  if (process.platform !== 'win32') return [];
  const tops = ['LOCALAPPDATA', 'ProgramFiles', 'ProgramFiles(x86)'].flatMap((name) => process.env[name] ?? []);
  const programs = [
    'Chromium/Application/chrome.exe',
    'Google/Chrome/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
  ];
  return programs.flatMap((program) => tops.map((top) => path.join(top, program)));
}

/** Chromium's real path. `configured` is a path or a name on PATH. */
export function findChromium(root: string, configured?: string): string | undefined {
  const candidates = configured
    ? [path.resolve(root, configured), findProgram(configured)]
    : [...CHROMIUM_NAMES.map(findProgram), ...installedBrowsers(), ...playwrightBrowsers()];
  const found = candidates.find((file) => file && isProgram(file));
  return found && realpathSync(found);
}

export const playwrightFolder = (): string =>
  path.dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
