import type { RunOptions } from '../inputs/options.ts';
import { filesOf, type ProjectFiles } from '../inputs/snapshot/files.ts';
import { type ReadOptions, readSnapshot } from '../inputs/snapshot/read-snapshot.ts';
import { type BaseSnapshot, type Snapshot, unreadable } from '../inputs/snapshot/snapshot.ts';
import { diagnosticsOf } from '../model/diagnostic.ts';
import { openExtensionSandbox } from '../proofs/runner/project-sandbox.ts';

/** The project now and, with `--base`, before the change. */
export interface Snapshots {
  now: Snapshot;
  base?: BaseSnapshot | undefined;
}

/** For a caller that has the files at hand, or reads them in a way of its own. */
export interface ReadingWay extends Pick<ReadOptions, 'memory' | 'amend'> {
  files?: ProjectFiles;
}

/** With `signers` set, a `select` leaves out only what an approver has signed. Undefined where that is all of it. */
async function unsignedSelections({ now, base }: Snapshots, { examine }: RunOptions) {
  if (!now.unselected || (base ?? now).config.signers === undefined) return undefined;
  const { judgeSignOffs } = await import('../proofs/sign-offs/judge-sign-offs.ts');
  const { signedSelections } = await import('../proofs/sign-offs/signed-selections.ts');
  const { signedConfigs } = await judgeSignOffs(now, base, new Date().toISOString(), examine);
  const signed = signedSelections(now, signedConfigs);
  return signed.diagnostics.length > 0 ? signed : undefined;
}

/** Never throws for bad input: whatever is wrong is among the diagnostics of `now`. */
export async function readSnapshots(options: RunOptions, { files, ...way }: ReadingWay = {}): Promise<Snapshots> {
  const reading: ReadOptions = {
    ...options,
    ...way,
    openExtensions: (from, config) =>
      openExtensionSandbox(from, config, !!options.unsandboxed && !options.ci && !from.isBase),
  };
  let now = unreadable(options.root, []);
  try {
    const source = files ?? (await filesOf(options));
    now = await readSnapshot(source, reading);
    const base =
      options.base === undefined
        ? undefined
        : await (await import('../inputs/snapshot/read-base.ts')).readBase(now, options.base, reading, options.scope);
    const unsigned = await unsignedSelections({ now, base }, options);
    if (!unsigned) return { now, base };
    now = await readSnapshot(source, { ...reading, mayLeaveOut: unsigned.mayLeaveOut });
    return { now: { ...now, diagnostics: [...now.diagnostics, ...unsigned.diagnostics] }, base };
  } catch (error) {
    return { now: { ...now, diagnostics: [...now.diagnostics, ...diagnosticsOf(error)] } };
  }
}
