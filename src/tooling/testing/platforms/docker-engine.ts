import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { findProgram } from '../machine.ts';
import { importNodeImage } from '../node-image.ts';
import { dockerPrograms, recentRunc } from './downloads.ts';

export const canStartDocker = () => process.getuid?.() === 0 && Boolean(findProgram('apt-get'));

/**
 * Starts a Docker engine with a socket and folders of its own. Its namespaces keep it from the machine's own engine,
 * bridge and /run, and end all its processes together. `env` points a client at it.
 */
export async function startDocker() {
  const programs = dockerPrograms();
  const folder = mkdtempSync(path.join(os.tmpdir(), 'docker-'));
  const inFolder = (name) => path.join(folder, name);
  const env = {
    PATH: `${programs}/usr/bin:${programs}/usr/sbin:${process.env.PATH}`,
    DOCKER_HOST: `unix://${inFolder('socket')}`,
    DOCKER_CONFIG: inFolder('client'),
    DOCKER_CONTEXT: '',
  };
  const settings = {
    hosts: [env.DOCKER_HOST],
    'data-root': inFolder('data'),
    'exec-root': inFolder('exec'),
    pidfile: inFolder('pid'),
    'deprecated-key-path': inFolder('key.json'),
    'storage-driver': 'vfs',
    'default-ulimits': { nofile: { Name: 'nofile', Hard: 1024, Soft: 1024 } },
    runtimes: findProgram('micromamba') ? { recent: { path: recentRunc() } } : {},
    bridge: 'none',
    iptables: false,
  };
  writeFileSync(inFolder('daemon.json'), JSON.stringify(settings));
  // The client hands these to every container, unless it is told not to.
  mkdirSync(env.DOCKER_CONFIG);
  writeFileSync(
    inFolder('client/config.json'),
    '{ "proxies": { "default": { "httpsProxy": "http://proxy.invalid" } } }',
  );

  const log = openSync(inFolder('log'), 'w');
  const script = 'mount -t tmpfs tmpfs /run && dockerd --config-file "$0"; exit';
  const namespaces = ['--mount', '--net', '--pid', '--mount-proc', '--kill-child'];
  const engine = spawn('unshare', [...namespaces, 'sh', '-c', script, inFolder('daemon.json')], {
    env,
    stdio: ['ignore', log, log],
  });
  const ended = once(engine, 'exit');
  const forget = onExit(() => void engine.kill('SIGKILL'));
  async function stop() {
    engine.kill('SIGKILL');
    await ended;
    forget();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }

  try {
    const deadline = Date.now() + 120_000;
    while (spawnSync('docker', ['version'], { env }).status !== 0) {
      if (engine.exitCode !== null || Date.now() > deadline) throw new Error(readFileSync(inFolder('log'), 'utf8'));
      await sleep(200);
    }
    return { env, image: importNodeImage('docker', folder, env), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
