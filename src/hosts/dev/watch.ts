import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { watch } from 'chokidar';
import { projectPath } from '../../platform/project-files.ts';
import { MANIFEST } from '../../outputs/site/writing/out-folder.ts';

const UNWATCHED = /(^|\/)(node_modules|\.git|\.upheld\/cache|\.upheld-swap-[^/]*|\.astro)(\/|$)/;

/** Longer than the 50 ms in which chokidar drops further changes to a file. */
const SECOND_LOOK_MS = 60;

function stampOf(file: string): string {
  try {
    const { size, ctimeNs } = lstatSync(file, { bigint: true });
    return `${size} ${ctimeNs}`;
  } catch {
    return 'absent';
  }
}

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
  function note(file: string): void {
    if (watcher.closed) return;
    const stamp = stampOf(file);
    setTimeout(() => stampOf(file) !== stamp && note(file), SECOND_LOOK_MS).unref();
    changed(projectPath(root, file));
  }

  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (file) => UNWATCHED.test(projectPath(root, file)) || isInBuiltSite(file),
  });
  watcher.on('error', failed).on('all', (_, file) => note(file));
  await new Promise<void>((ready) => watcher.once('ready', ready));
  return () => watcher.close();
}
