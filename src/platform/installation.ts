import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

// This module is two folders deep, as is the chunk that it is compiled into.
const packageFolder = fileURLToPath(new URL('../..', import.meta.url));

export const libFolder = path.join(packageFolder, 'lib');

/** Holds the self-contained programs that run inside a sandbox. */
export const runtimeFolder = path.join(libFolder, 'runtime');

export const { version } = JSON.parse(readFileSync(path.join(packageFolder, 'package.json'), 'utf8')) as {
  version: string;
};

/** Upheld's own caches, which no check can write to. */
export const userCacheFolder = envPaths('upheld', { suffix: '' }).cache;
