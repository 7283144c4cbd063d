import type { RunOptions } from '../inputs/options.ts';
import { filesOf, type ProjectFiles } from '../inputs/snapshot/files.ts';
import { type ReadOptions, readSnapshot } from '../inputs/snapshot/read-snapshot.ts';
import { type BaseSnapshot, type Snapshot, unreadable } from '../inputs/snapshot/snapshot.ts';
import { diagnosticsOf } from '../model/diagnostic.ts';

/** The project now and, with `--base`, before the change. */
export interface Snapshots {
  now: Snapshot;
  base?: BaseSnapshot | undefined;
}

/** For a caller that has the files at hand, or reads them in a way of its own. */
export interface ReadingWay extends Pick<ReadOptions, 'memory' | 'amend'> {
  files?: ProjectFiles;
}

/** Never throws for bad input: whatever is wrong is among the diagnostics of `now`. */
export async function readSnapshots(options: RunOptions, { files, ...way }: ReadingWay = {}): Promise<Snapshots> {
  const reading: ReadOptions = {
    ...options,
    ...way,
    async openExtensions(from, config) {
      const { openExtensionSandbox } = await import('../proofs/runner/project-sandbox.ts');
      return openExtensionSandbox(from, config, !!options.unsandboxed && !options.ci && !from.isBase);
    },
  };
  let now = unreadable(options.root, []);
  try {
    now = await readSnapshot(files ?? (await filesOf(options)), reading);
    if (options.base === undefined) return { now };
    const { readBase } = await import('../inputs/snapshot/read-base.ts');
    return { now, base: await readBase(now, options.base, reading, options.scope) };
  } catch (error) {
    return { now: { ...now, diagnostics: [...now.diagnostics, ...diagnosticsOf(error)] } };
  }
}
