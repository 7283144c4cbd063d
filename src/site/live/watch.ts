import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { watch } from 'chokidar';
import { projectPath } from '../../files/project-files.ts';
import { MANIFEST } from '../out-folder.ts';

const UNWATCHED = /(^|\/)(node_modules|\.git|\.upheld|\.astro)(\/|$)/;

/** Lets the several writes of one save arrive. */
const SETTLE_MS = 15;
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

interface Listeners {
  /** Gets project paths. It is not called again until it has finished. */
  changed(paths: string[]): Promise<void>;
  failed(error: unknown): void;
}

/** Watches the whole project, since any file can be evidence. Resolves to a function that stops it. */
export async function watchProject(root: string, { changed, failed }: Listeners): Promise<() => Promise<void>> {
  const pending = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();

  function flush(): Promise<void> | undefined {
    // A newer change is still settling, and will flush these too.
    if (timer || pending.size === 0) return undefined;
    const paths = [...pending];
    pending.clear();
    return changed(paths);
  }

  function note(file: string): void {
    if (watcher.closed) return;
    pending.add(projectPath(root, file));
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      running = running.then(flush).catch(failed);
    }, SETTLE_MS);
    const stamp = stampOf(file);
    setTimeout(() => stampOf(file) !== stamp && note(file), SECOND_LOOK_MS).unref();
  }

  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (file, stats) =>
      UNWATCHED.test(projectPath(root, file)) ||
      (stats?.isDirectory() === true && existsSync(path.join(file, MANIFEST))),
  });
  watcher.on('error', failed).on('all', (_, file) => note(file));
  await new Promise<void>((ready) => watcher.once('ready', ready));

  return async () => {
    await watcher.close();
    clearTimeout(timer);
    pending.clear();
    await running;
  };
}
