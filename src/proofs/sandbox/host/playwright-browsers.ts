import os from 'node:os';
import path from 'node:path';
import { globSync } from 'tinyglobby';

const PROGRAMS = ['chrome{,.exe}', '{chrome-headless-shell,headless_shell}{,.exe}', '*.app/Contents/MacOS/*'];

function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (process.platform === 'darwin') return path.join(os.homedir(), 'Library/Caches');
  if (process.platform === 'win32') return LOCALAPPDATA || path.join(os.homedir(), 'AppData/Local');
  return XDG_CACHE_HOME || path.join(os.homedir(), '.cache');
}

/** The Chromiums that `playwright install` has left, whichever version of Playwright did so, newest first. */
export function playwrightBrowsers(): string[] {
  const named = process.env.PLAYWRIGHT_BROWSERS_PATH ?? '';
  const cwd = path.isAbsolute(named) ? named : path.join(cacheFolder(), 'ms-playwright');
  const patterns = PROGRAMS.map((program) => `chromium*-*/*/${program}`);
  const revision = (file: string) => Number(/-(\d+)\//.exec(file)?.[1] ?? 0);
  return globSync(patterns, { cwd, expandDirectories: false })
    .sort()
    .sort((a, b) => revision(b) - revision(a))
    .map((file) => path.join(cwd, file));
}
