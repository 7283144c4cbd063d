import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const findProgram = (name) =>
  spawnSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).stdout?.trim();

/** Skips a test whose program is not installed. Under CI that is a failure, so that no test is lost unseen. */
export function requireProgram({ skip }, name) {
  const found = findProgram(name);
  if (found) return found;
  if (process.env.CI) throw new Error(`${name} is not installed, and CI must run this test`);
  return skip(`${name} is not installed`);
}

/** A path in the folder of public test data. */
export function corpus({ skip }, ...parts) {
  if (!process.env.UPHELD_CORPORA) skip('UPHELD_CORPORA is not set');
  return path.resolve(process.env.UPHELD_CORPORA, ...parts);
}
