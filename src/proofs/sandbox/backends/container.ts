import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { runtimeFolder } from '../../../platform/installation.ts';
import type { SandboxConfig } from '../../../model/config.ts';
import { messageOf } from '../../../model/diagnostic.ts';
import { cacheVariables, HEAP_LIMIT, INSIDE, startsPrograms, Unavailable, viewOf, browserView } from '../driver.ts';
import type { Driver, HiddenPath, Launch, Profile, Workspace } from '../driver.ts';
import { CHROMIUM_NAMES, findProgram, playwrightFolder } from '../host/host-programs.ts';
import { converse, lastWords, launch } from '../launch.ts';
import { trialProfile } from '../trial.ts';
import { seccompProfile } from './seccomp.ts';

type EngineName = 'docker' | 'podman';

interface Engine {
  name: EngineName;
  command: string;
  /** The image's ID. Unlike a tag it cannot change during a run, and names nothing but a local image. */
  digest: string;
  config: SandboxConfig;
  /** Files that it shares lose their modes, as on Windows. */
  losesModes?: boolean;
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

/** Each cover refuses to be read, so that a hidden path never reads as empty or absent. */
function covers({ name, losesModes }: Engine, hidden: HiddenPath[], temporary: string): string[] {
  writeFileSync(path.join(temporary, 'file'), '', { mode: 0 });
  mkdirSync(path.join(temporary, 'folder'), { mode: 0 });
  return hidden.flatMap(({ path: target, kind }) => {
    if (kind === 'link' || !existsSync(target)) return [];
    if (!losesModes) return bind(path.join(temporary, kind), inside(target), 'readonly');
    // These two are the engine's own. With no terminal, /dev/tty cannot be opened.
    if (kind === 'file') return bind('/dev/tty', inside(target), 'readonly');
    return `--tmpfs=${inside(target)}:ro,mode=0${name === 'podman' ? ',notmpcopyup' : ''}`;
  });
}

function confine(engine: Engine, profile: Profile, nodeArgs: string[], chromium?: string): Launch {
  const { needs, root, readOnly, cache, passed } = profile;
  const { memory = '2g', pids = 512 } = engine.config;
  const name = `upheld-${randomUUID()}`;

  const temporary = mkdtempSync(path.join(os.tmpdir(), 'upheld-container-'));
  const filter = path.join(temporary, 'seccomp.json');
  writeFileSync(filter, seccompProfile(needs));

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
      ...covers(engine, profile.hidden, temporary),
      // Given only a name, the engine takes the value from its own environment.
      ...Object.keys(passed).map((variable) => `--env=${variable}`),
      ...Object.entries(variables).map(([variable, value]) => `--env=${variable}=${value}`),
      ...[`--workdir=${inside(root)}`, '--entrypoint=node', engine.digest, ...nodeArgs],
    ],
    env: process.env,
    view: { ...viewOf(profile, INSIDE.scratch, inside), ...browserView(chromium) },
    kill: [engine.command, 'rm', '--force', '--volumes', name],
    temporary,
  };
}

const ask = async (command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { timeout: TRIAL_TIMEOUT })).stdout.trim();

async function digestOf(name: EngineName, command: string, image: string): Promise<string> {
  try {
    return `sha256:${(await ask(command, 'image', 'inspect', '--format={{.Id}}', '--', image)).replace(/^sha256:/, '')}`;
  } catch (error) {
    const reason = lastWords((error as { stderr?: string }).stderr || messageOf(error));
    throw new Unavailable(reason, `Check that ${name} runs and has the image ${image}. Upheld pulls no image.`);
  }
}

/** Something in a folder. An engine on another machine may mount an empty one of its own that has the same path. */
function sample(top: string): string {
  const entries = statSync(top).isDirectory() ? readdirSync(top, { withFileTypes: true }) : [];
  const plain = entries.filter((entry) => entry.isFile() || entry.isDirectory());
  return plain.map(({ name }) => path.join(top, name)).find(existsSync) ?? top;
}

/** Starts a container as a worker's would be started, and settles how it hides paths. Returns its Chromium, if any. */
async function tryEngine(engine: Engine, workspace: Workspace): Promise<string | undefined> {
  const profile = trialProfile(workspace);
  const question = JSON.stringify({
    programs: engine.config.chromium ? [engine.config.chromium] : CHROMIUM_NAMES,
    shared: [profile.root, ...workspace.readOnly].map(sample).map(inside),
    hidden: profile.hidden.map((hidden) => inside(hidden.path)),
  });
  const trial = launch(confine(engine, profile, [`${INSIDE.runtime}/container-trial.mjs`]));
  const { found, unshared, uncovered } = JSON.parse(await converse(trial, question, TRIAL_TIMEOUT));
  if (unshared) throw new Error(`its containers do not see ${unshared}`);
  if (!uncovered) return found;
  if (engine.losesModes) throw new Error('hidden files would read as empty in its containers');
  engine.losesModes = true;
  return tryEngine(engine, workspace);
}

async function whyUnavailable({ name, command, config }: Engine, error: unknown): Promise<Unavailable> {
  const server = name === 'docker' ? await ask(command, 'version', '--format={{json .Server}}').catch(() => '') : '';
  if (server.includes('"Podman Engine"')) {
    const reason = "its socket is served by Podman, which cannot take a seccomp profile from Docker's client";
    return new Unavailable(reason, 'Choose the podman sandbox.');
  }
  const hint = `Check that ${name} can share the project, Upheld and ${os.tmpdir()}, and run ${config.image} with Node 20.19 or later on its PATH.`;
  return new Unavailable(messageOf(error), hint);
}

export async function openContainer(name: EngineName, workspace: Workspace, config: SandboxConfig): Promise<Driver> {
  const { image } = config;
  const command = findProgram(name);
  if (!command) throw new Unavailable('not installed', `Install ${name}, or choose another sandbox.`);
  if (!image) throw new Unavailable('no image is set', 'Set sandbox.image to a local image that has Node on its PATH.');
  const engine = { name, command, config, digest: await digestOf(name, command, image) };
  const chromium = await tryEngine(engine, workspace).catch(async (error: unknown) => {
    throw await whyUnavailable(engine, error);
  });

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
