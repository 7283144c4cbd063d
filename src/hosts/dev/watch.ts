import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type FSWatcher, watch } from 'chokidar';
import { attempt } from '../../model/attempt.ts';
import { projectPath } from '../../platform/project-files.ts';
import { MANIFEST } from '../../outputs/site/files/file-set.ts';

const UNWATCHED = /(^|\/)(node_modules|\.git|\.upheld\/cache|\.upheld-swap-[^/]*|\.astro)(\/|$)/;

/** Longer than the 50 ms in which chokidar drops further changes to a file. */
const SECOND_LOOK_MS = 60;

function stampOf(file: string): string {
  const stats = attempt(() => lstatSync(file, { bigint: true }));
  return stats ? `${stats.size} ${stats.ctimeNs}` : 'absent';
}

const isFolder = (file: string) => attempt(() => lstatSync(file).isDirectory());

/** Every build of a site changes its report, so that one file stands for all of them. */
const isInBuiltSite = (file: string) =>
  path.basename(file) !== 'report.json' && existsSync(path.join(path.dirname(file), MANIFEST));

interface Listeners {
  /** Gets a project path. */
  changed(file: string): void;
  failed(error: unknown): void;
}

/** Watches the whole project, since any file can be evidence. Resolves to a function that stops it. */
export async function watchProject(root: string, { changed, failed }: Listeners): Promise<() => Promise<void>> {
  const isIgnored = (file: string) => UNWATCHED.test(projectPath(root, file)) || isInBuiltSite(file);
  let watcher: FSWatcher;
  let isStopped = false;
  /** Folders that were replaced, and are not yet watched again. */
  const replaced = new Set<string>();

  function note(file: string): void {
    if (isStopped) return;
    const stamp = stampOf(file);
    setTimeout(() => stampOf(file) !== stamp && note(file), SECOND_LOOK_MS).unref();
    changed(projectPath(root, file));
  }

  /** Chokidar sees no change when a folder takes the place of another, and goes on watching the one that left. */
  function noteReplacement(event: string, name: string | null, details: unknown): void {
    if (event !== 'rename' || !name) return;
    const folder = path.join((details as { watchedPath: string }).watchedPath, name);
    if (replaced.has(folder) || !isFolder(folder) || isIgnored(folder) || !(folder in watcher.getWatched())) return;
    replaced.add(folder);
    note(folder);
    starting = starting.then(restart).catch(failed);
  }

  async function restart(): Promise<void> {
    await sleep(SECOND_LOOK_MS);
    const folders = [...replaced];
    replaced.clear();
    if (isStopped || folders.length === 0) return;
    await watcher.close();
    await start();
    // The run that this starts also covers what changed while nothing watched.
    folders.forEach(note);
  }

  async function start(): Promise<void> {
    const options = { ignoreInitial: true, followSymlinks: false, ignorePermissionErrors: true, ignored: isIgnored };
    watcher = watch(root, options);
    watcher.on('error', failed).on('raw', noteReplacement);
    watcher.on('all', (_, file) => note(file));
    await new Promise<void>((ready) => watcher.once('ready', ready));
  }

  let starting = start();
  await starting;
  return async () => {
    isStopped = true;
    await starting;
    await watcher.close();
  };
}
