import { existsSync } from 'node:fs';
import path from 'node:path';
import { runtimeFolder } from '../../../platform/installation.ts';
import { isInside } from '../../../platform/project-files.ts';
import type { SandboxConfig } from '../../../model/config.ts';
import { messageOf } from '../../../model/diagnostic.ts';
import { cacheVariables, HEAP_LIMIT, INSIDE, startsPrograms, Unavailable, viewOf, browserView } from '../driver.ts';
import type { Driver, HiddenPath, Launch, Profile, Workspace } from '../driver.ts';
import { findChromium, findProgram, NO_CHROMIUM, playwrightFolder, searchPath } from '../host/host-programs.ts';
import { mergedTarget, npmFolder, systemPaths } from '../host/host-system.ts';
import { converse, launch } from '../launch.ts';
import { dangerOf } from '../host/read-only.ts';
import { trialProfile } from '../trial.ts';
import { seccompProgram } from './seccomp.ts';

const BIN = '/upheld/bin';
const TRIAL_TIMEOUT = 20_000;

const readable = (source: string, target = source) => ['--ro-bind', source, target];

function systemMount(file: string): string[] {
  const target = mergedTarget(file);
  return target ? ['--symlink', target, file] : readable(file);
}

/** Both kinds of cover answer EACCES, so that a hidden file never reads as empty or absent. */
function cover({ path: target, kind }: HiddenPath): string[] {
  if (kind === 'link' || !existsSync(target)) return [];
  return kind === 'file'
    ? readable('/dev/null', target)
    : ['--perms', '0000', '--tmpfs', target, '--remount-ro', target];
}

function programLinks(): string[] {
  const npm = existsSync(npmFolder) ? ['npm', 'npx'] : [];
  return [
    ...['--symlink', process.execPath, `${BIN}/node`],
    ...npm.flatMap((name) => ['--symlink', `${npmFolder}/bin/${name}-cli.js`, `${BIN}/${name}`]),
  ];
}

/** The host's PATH, less what cannot be seen from inside. */
function programVariables(visible: string[]): Record<string, string> {
  const folders = searchPath().filter((folder) => visible.some((top) => isInside(top, folder)));
  // Rustup looks for its toolchains under HOME, which is scratch here.
  const rustup = visible.find((folder) => path.basename(folder) === '.rustup');
  return {
    PATH: [...new Set([BIN, ...folders, '/usr/local/bin', '/usr/bin', '/bin'])].join(':'),
    ...(rustup && { RUSTUP_HOME: rustup }),
  };
}

function confine(bwrap: string, profile: Profile, nodeArgs: string[], chromium?: string): Launch {
  const { needs, root, readOnly, cache } = profile;
  const programs = startsPrograms(needs);
  const system = systemPaths(needs);
  const browserFolder = chromium && !system.some((top) => isInside(top, chromium)) ? [path.dirname(chromium)] : [];
  return {
    command: bwrap,
    args: [
      ...['--unshare-all', ...(needs.includes('network') ? ['--share-net'] : [])],
      ...['--die-with-parent', '--cap-drop', 'ALL', '--seccomp', '3', '--hostname', 'localhost'],
      ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', INSIDE.scratch],
      ...(programs ? ['--tmpfs', '/dev/shm', ...programLinks()] : []),
      ...system.flatMap(systemMount),
      ...readable(runtimeFolder, INSIDE.runtime),
      ...(chromium ? readable(playwrightFolder(), INSIDE.playwright) : []),
      ...[...browserFolder, ...readOnly, root].flatMap((folder) => readable(folder)),
      ...(cache ? ['--bind', cache.folder, cache.folder] : []),
      ...profile.hidden.flatMap(cover),
      ...['--remount-ro', '/proc', '--remount-ro', '/dev', '--remount-ro', '/', '--chdir', root],
      ...['--', process.execPath, ...nodeArgs],
    ],
    // Not --clearenv: bubblewrap's own environment stays readable in /proc/1/environ.
    env: {
      ...profile.passed,
      ...(programs && programVariables([...system, ...readOnly])),
      ...cacheVariables(profile),
      HOME: INSIDE.scratch,
      TMPDIR: INSIDE.scratch,
    },
    seccomp: seccompProgram(needs),
    view: { ...viewOf(profile, INSIDE.scratch), ...browserView(chromium) },
  };
}

export async function openBubblewrap(workspace: Workspace, config: SandboxConfig): Promise<Driver> {
  const { root } = workspace;
  const bwrap = findProgram('bwrap');
  if (!bwrap) throw new Unavailable('not installed', 'Install bubblewrap (Linux only), or use a container.');
  try {
    await converse(launch(confine(bwrap, trialProfile(workspace), ['--version'])), '', TRIAL_TIMEOUT);
  } catch (error) {
    const hint = 'It needs bubblewrap 0.5 or later, and user namespaces, which AppArmor or an outer sandbox may deny.';
    throw new Unavailable(messageOf(error), hint);
  }

  function browserFault(): string | undefined {
    const chromium = findChromium(root, config.chromium);
    if (!chromium) return NO_CHROMIUM;
    const danger = dangerOf(path.dirname(chromium), root);
    return danger && `the folder of ${chromium} cannot be mounted: ${danger}`;
  }

  return {
    backend: 'bubblewrap',
    seccomp: seccompProgram,
    lacks: (need) => (need === 'browser' ? browserFault() : undefined),
    launch(program, profile) {
      const chromium = profile.needs.includes('browser') ? findChromium(root, config.chromium) : undefined;
      return confine(bwrap, profile, [HEAP_LIMIT, `${INSIDE.runtime}/${program}`], chromium);
    },
  };
}
