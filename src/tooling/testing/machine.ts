import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const findProgram = (name) =>
  spawnSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).stdout?.trim();

/** A sandbox may be installed and yet be denied to this user. */
const TRIALS = {
  bwrap: ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'],
  podman: ['unshare', 'true'],
};
const works = (name) => process.getuid?.() === 0 || !TRIALS[name] || spawnSync(name, TRIALS[name]).status === 0;

/** Skips a test for what the machine lacks. Under CI that is a failure, so that no test is lost unseen. */
export function skipFor({ skip }, lack) {
  if (process.env.CI) throw new Error(`${lack}, and CI must run this test`);
  return skip(lack);
}

export function requireProgram(context, name) {
  const found = findProgram(name);
  if (found && works(name)) return found;
  return skipFor(context, `${name} ${found ? 'does not start for this user' : 'is not installed'}`);
}

/** A path in the folder of public test data. */
export function corpus({ skip }, ...parts) {
  if (!process.env.UPHELD_CORPORA) skip('UPHELD_CORPORA is not set');
  return path.resolve(process.env.UPHELD_CORPORA, ...parts);
}
