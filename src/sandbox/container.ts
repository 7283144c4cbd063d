import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { runtimeFolder } from '../files/installation.ts';
import type { SandboxConfig } from '../model/config.ts';
import { messageOf } from '../model/diagnostic.ts';
import { cacheVariables, HEAP_LIMIT, INSIDE, startsPrograms, Unavailable, viewOf } from './driver.ts';
import type { Driver, Launch, Profile } from './driver.ts';
import { CHROMIUM_NAMES, findProgram, playwrightFolder } from './host-programs.ts';
import { converse, lastWords, launch } from './launch.ts';
import { seccompProfile } from './seccomp.ts';

type EngineName = 'docker' | 'podman';

interface Engine {
  name: EngineName;
  command: string;
  /** The image's ID. Unlike a tag it cannot change during a run, and names nothing but a local image. */
  digest: string;
  config: SandboxConfig;
}

const TRIAL_TIMEOUT = 60_000;
const PROXY_VARIABLES = ['http', 'https', 'ftp', 'all', 'no'].flatMap((kind) => [
  `${kind}_proxy`,
  `${kind.toUpperCase()}_PROXY`,
]);

/** Both engines hand the host's proxy settings to a container, and Podman adds writable folders, unless told not to. */
const ENGINE_FLAGS: Record<EngineName, (profile: Profile) => string[]> = {
  docker: ({ passed }) => [
    ...(process.getuid ? [`--user=${process.getuid()}:${process.getgid?.()}`] : []),
    ...PROXY_VARIABLES.filter((name) => !(name in passed)).map((name) => `--env=${name}=`),
  ],
  // Podman's user 0 is whoever runs it.
  podman: () => ['--user=0:0', '--http-proxy=false', '--read-only-tmpfs=false', '--image-volume=ignore'],
};

/** A path stays the same inside, but for `C:\a`, which becomes `/C/a`. */
const inside = (hostPath: string) =>
  path.sep === '/' ? hostPath : `/${hostPath.replace(':', '').replaceAll('\\', '/')}`;

/** The option is a row of CSV, so a comma in a path must not start a new field. */
function bind(source: string, target: string, ...options: string[]): string {
  const fields = ['type=bind', `source=${source}`, `target=${target}`, ...options];
  return `--mount=${fields.map((field) => (/[",\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join(',')}`;
}

function confine(engine: Engine, profile: Profile, nodeArgs: string[], chromium?: string): Launch {
  const { needs, root, readOnly, cache, passed } = profile;
  const { memory = '2g', pids = 512 } = engine.config;
  const name = `upheld-${randomUUID()}`;

  const temporary = mkdtempSync(path.join(os.tmpdir(), 'upheld-container-'));
  const filter = path.join(temporary, 'seccomp.json');
  writeFileSync(filter, seccompProfile(needs));
  // With no permissions they answer EACCES, so that a hidden file never reads as empty or absent.
  const covers = { file: path.join(temporary, 'file'), folder: path.join(temporary, 'folder') };
  writeFileSync(covers.file, '', { mode: 0 });
  mkdirSync(covers.folder, { mode: 0 });

  const variables = { ...cacheVariables(profile, inside), HOME: INSIDE.scratch, TMPDIR: INSIDE.scratch };
  return {
    command: engine.command,
    args: [
      ...['run', '--rm', '--interactive', '--pull=never', `--name=${name}`, '--stop-timeout=0', '--log-driver=none'],
      ...(needs.includes('network') ? [] : ['--network=none']),
      ...['--read-only', '--cap-drop=ALL', '--security-opt=no-new-privileges', `--security-opt=seccomp=${filter}`],
      // Under SELinux the project would be unreadable unless its files were relabelled.
      '--security-opt=label=disable',
      ...[`--memory=${memory}`, `--pids-limit=${pids}`, startsPrograms(needs) ? '--ipc=private' : '--ipc=none'],
      ...ENGINE_FLAGS[engine.name](profile),
      `--tmpfs=${INSIDE.scratch}:rw,exec,nosuid,nodev,mode=1777`,
      bind(runtimeFolder, INSIDE.runtime, 'readonly'),
      ...(chromium ? [bind(playwrightFolder(), INSIDE.playwright, 'readonly')] : []),
      ...[...new Set([...readOnly, root])].map((folder) => bind(folder, inside(folder), 'readonly')),
      ...(cache ? [bind(cache.folder, inside(cache.folder))] : []),
      ...profile.hidden.flatMap(({ path: target, kind }) =>
        kind === 'link' || !existsSync(target) ? [] : [bind(covers[kind], inside(target), 'readonly')],
      ),
      // Given only a name, the engine takes the value from its own environment.
      ...Object.keys(passed).map((variable) => `--env=${variable}`),
      ...Object.entries(variables).map(([variable, value]) => `--env=${variable}=${value}`),
      ...[`--workdir=${inside(root)}`, '--entrypoint=node', engine.digest, ...nodeArgs],
    ],
    env: process.env,
    view: {
      ...viewOf(profile, INSIDE.scratch, inside),
      ...(chromium && { browser: { chromium, playwright: `${INSIDE.playwright}/index.mjs` } }),
    },
    kill: [engine.command, 'rm', '--force', '--volumes', name],
    temporary,
  };
}

async function digestOf(name: EngineName, command: string, image: string): Promise<string> {
  try {
    const args = ['image', 'inspect', '--format={{.Id}}', '--', image];
    const { stdout } = await promisify(execFile)(command, args, { timeout: TRIAL_TIMEOUT });
    return `sha256:${stdout.trim().replace(/^sha256:/, '')}`;
  } catch (error) {
    const reason = lastWords((error as { stderr?: string }).stderr || messageOf(error));
    throw new Unavailable(reason, `Check that ${name} runs and has the image ${image}. Upheld pulls no image.`);
  }
}

export async function openContainer(name: EngineName, config: SandboxConfig): Promise<Driver> {
  const { image } = config;
  const command = findProgram(name);
  if (!command) throw new Unavailable('not installed', `Install ${name}, or choose another sandbox.`);
  if (!image) throw new Unavailable('no image is set', 'Set sandbox.image to a local image that has Node on its PATH.');
  const engine = { name, command, config, digest: await digestOf(name, command, image) };

  let chromium: string | undefined;
  try {
    const bare: Profile = { needs: [], root: runtimeFolder, readOnly: [], hidden: [], passed: {} };
    const trial = launch(confine(engine, bare, [`${INSIDE.runtime}/find-in-image.mjs`]));
    const names = config.chromium ? [config.chromium] : CHROMIUM_NAMES;
    ({ found: chromium } = JSON.parse(await converse(trial, JSON.stringify(names), TRIAL_TIMEOUT)));
  } catch (error) {
    throw new Unavailable(
      messageOf(error),
      `Check that ${name} can run ${image}, with Node 20.19 or later on its PATH.`,
    );
  }

  return {
    backend: name,
    image: { name: image, digest: engine.digest },
    seccomp: seccompProfile,
    lacks: (need) => (need === 'browser' && !chromium ? `the image ${image} has no Chromium` : undefined),
    launch(program, profile) {
      const browser = profile.needs.includes('browser') ? chromium : undefined;
      return confine(engine, profile, [HEAP_LIMIT, `${INSIDE.runtime}/${program}`], browser);
    },
  };
}
