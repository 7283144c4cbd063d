import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { findProgram } from './machine.ts';

const FOR_OWN_CHECKS = {
  bwrap: ['bubblewrap'],
  chromium: ['chromium', 'fonts-dejavu-core'],
  'ssh-keygen': ['openssh-client'],
};
const DEBIAN_PACKAGES = { ...FOR_OWN_CHECKS, podman: ['podman'], runc: ['runc'], ps: ['procps'] };
const CONDA_FOLDER = path.resolve('node_modules/.cache/programs');

function install(command, ...args) {
  console.log(`${command} ${args.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync(command, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
}

/** Takes programs, each with its packages. A test whose program is still absent says so itself. */
export function installDebianPackages(wanted) {
  const packages = Object.entries(wanted).flatMap(([program, names]) => (findProgram(program) ? [] : names));
  if (packages.length === 0 || process.getuid?.() !== 0 || !findProgram('apt-get')) return;
  install('apt-get', 'update');
  install('apt-get', 'install', '-y', '--no-install-recommends', ...packages);
}

export const installForOwnChecks = () => installDebianPackages(FOR_OWN_CHECKS);

/** Installs the programs that tests need, where it can. */
export function setup() {
  installDebianPackages(DEBIAN_PACKAGES);
  // Debian has no actionlint, and its Neovim is too old.
  process.env.PATH += path.delimiter + path.join(CONDA_FOLDER, 'bin');
  if (!['actionlint', 'nvim'].every(findProgram) && findProgram('micromamba')) {
    install('micromamba', 'create', '-y', '-p', CONDA_FOLDER, '-c', 'conda-forge', 'actionlint', 'nvim');
  }
}
