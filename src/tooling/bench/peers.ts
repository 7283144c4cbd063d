import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeFiles } from './projects.ts';

const PEERS = {
  antora: { '@antora/cli': '3.1.15', '@antora/site-generator': '3.1.15' },
  starlight: { '@astrojs/starlight': '0.43.1', astro: '7.5.1' },
};

export const benchFolder = path.join(os.tmpdir(), `upheld-bench-${os.userInfo().username}`);

/** Installs a peer once for each set of versions, and returns the folder that holds its node_modules. */
export function installPeer(name: keyof typeof PEERS): string {
  const dependencies = PEERS[name];
  const folder = path.join(benchFolder, [name, ...Object.values(dependencies)].join('-'));
  if (!existsSync(path.join(folder, 'installed'))) {
    console.error(`Installing ${name} in ${folder}`);
    writeFiles(folder, [['package.json', JSON.stringify({ private: true, dependencies })]]);
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'], {
      cwd: folder,
      stdio: ['ignore', process.stderr, process.stderr],
    });
    writeFiles(folder, [['installed', '']]);
  }
  return folder;
}

const CONFTEST = 'conftest=0.68.0';

/** Installs conftest from conda-forge once, and returns the path of the program. */
export function installConftest(): string {
  const folder = path.join(benchFolder, CONFTEST.replace('=', '-'));
  const program = path.join(folder, 'bin/conftest');
  if (!existsSync(program)) {
    console.error(`Installing conftest in ${folder}`);
    execFileSync('micromamba', ['create', '-y', '-p', folder, '-c', 'conda-forge', CONFTEST], {
      stdio: ['ignore', process.stderr, process.stderr],
    });
  }
  return program;
}
