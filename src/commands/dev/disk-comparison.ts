import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { LOCK_FILE } from '../../model/baseline.ts';
import type { Receipt } from '../../model/check.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import type { SiteData } from '../../model/site-data.ts';
import { findFiles, isInside, sha256 } from '../../platform/project-files.ts';

/** Past this size, a file's time and size must do. */
const LARGEST_HASHED = 64 * 2 ** 20;

/** Something that a run looked at. */
interface DiskSource {
  /** A project path, or a glob. */
  name: string;
  /** Its state on the disk, as a text that changes with it. */
  look(): string;
  /** Whether the disk has what the run's receipt shows. */
  isAsRead(): boolean;
}

/** What checks depend on where no watcher looks. */
export interface Unwatched {
  /** The real paths of `sandbox.readOnly`. */
  readOnly: string[];
  /** Git's list of the tracked files, if a check asked for that. */
  gitIndex: string | undefined;
}

const statsOf = (file: string) => attempt(() => statSync(file, { bigint: true, throwIfNoEntry: false }));

function fileSource(root: string, name: string, receipt?: Receipt): DiskSource {
  const file = path.resolve(root, name);
  function look(): string {
    const stats = statsOf(file);
    if (!stats) return 'absent';
    return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : 'not a file';
  }
  function isAsRead(): boolean {
    const stats = statsOf(file);
    if (receipt?.kind === 'exists') return receipt.exists === !!stats;
    if (receipt?.kind !== 'read') return true;
    return !!stats?.isFile() && (stats.size > LARGEST_HASHED || sha256(readFileSync(file)) === receipt.sha256);
  }
  return { name, look, isAsRead };
}

function sourcesOf({ root, report, documents }: SiteData, { readOnly, gitIndex }: Unwatched): Map<string, DiskSource> {
  const sources = new Map<string, DiskSource>();
  const files = [
    CONFIG_FILE,
    LOCK_FILE,
    ...Object.values(report.standards ?? {}).map(({ folder }) => `${folder}/${CONFIG_FILE}`),
    ...documents.flatMap(({ file, includes, assets }) => [file, ...includes, ...assets]),
    ...[...report.checkFiles, ...(report.proofFiles ?? []), ...(report.evidenceFiles ?? [])].map(({ file }) => file),
    ...Object.values(report.targets ?? {}).flatMap((target) => target.report?.file ?? []),
  ];
  for (const file of files) sources.set(`file ${file}`, fileSource(root, file));

  for (const receipt of report.requirements.flatMap(({ checks }) => checks.flatMap(({ receipts }) => receipts))) {
    if (receipt.kind === 'run' || receipt.kind === 'page') continue;
    const name = receipt.kind === 'glob' ? receipt.pattern : receipt.path;
    // An archive has a receipt of its own. The others are not paths on this disk.
    if (/!\/|^<(scratch|text)>|\[redacted/.test(name)) continue;
    if (![root, ...readOnly].some((folder) => isInside(folder, path.resolve(root, name)))) continue;
    const source =
      receipt.kind === 'glob'
        ? { name, look: () => findFiles(root, [name]).join('\0'), isAsRead: () => true }
        : fileSource(root, name, receipt);
    sources.set(`${receipt.kind} ${name}`, source);
  }
  if (gitIndex) sources.set('index', fileSource(root, gitIndex));
  return sources;
}

/** Compares what the last run read with the disk, since a watcher can miss a change. */
export function createDiskComparison() {
  let sources = new Map<string, DiskSource>();
  let states = new Map<string, string>();
  let isPaused = false;

  return {
    /** While a run is on its way, there is no settled result to compare. */
    pause(): void {
      isPaused = true;
    },

    /** States are taken before a run, so that a change during it shows afterwards. */
    beforeRun(): void {
      states = new Map([...sources].map(([key, source]) => [key, source.look()]));
    },

    /** What a run read for the first time has no earlier state, so it is held to its receipt. */
    afterRun(data: SiteData, unwatched: Unwatched): void {
      sources = sourcesOf(data, unwatched);
      for (const [key, source] of sources) {
        if (states.has(key)) continue;
        const state = source.look();
        states.set(key, attempt(source.isAsRead) ? state : 'not as it was read');
      }
      isPaused = false;
    },

    /** The paths and globs that have changed since the last run. Each change is told once. */
    changes(): string[] {
      if (isPaused) return [];
      const changed = [...sources].filter(([key, source]) => source.look() !== states.get(key));
      isPaused = changed.length > 0;
      return changed.map(([, { name }]) => name);
    },
  };
}
