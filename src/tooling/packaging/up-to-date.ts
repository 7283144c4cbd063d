import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { sha256 } from '../../platform/project-files.ts';

const RECORD = '.upheld/compiled';
const SOURCES = ['src/**', 'package.json', 'package-lock.json', 'tsconfig.json'];

const filesOf = (patterns: string[]) => globSync(patterns, { ignore: ['src/**/*.test.ts'] }).sort();

export const digestOfSources = (): string =>
  sha256(JSON.stringify(filesOf(SOURCES).map((file) => [file, sha256(readFileSync(file))])));

/** The output counts too, so that a file of it which was edited or deleted is made again. */
const stateOf = (sources: string) =>
  sha256(JSON.stringify([sources, filesOf(['lib/**']).map((file) => [file, statSync(file).mtimeMs])]));

export const isUpToDate = (sources: string): boolean =>
  existsSync(RECORD) && readFileSync(RECORD, 'utf8') === stateOf(sources);

export function recordCompiled(sources: string): void {
  mkdirSync(path.dirname(RECORD), { recursive: true });
  writeFileSync(RECORD, stateOf(sources));
}
