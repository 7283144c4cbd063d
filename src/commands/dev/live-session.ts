import { setTimeout as sleep } from 'node:timers/promises';
import type { SiteData } from '../../model/site-data.ts';
import { realRoot } from '../../inputs/snapshot/files.ts';
import { type Flags, runOptions } from '../flags.ts';
import { readWithAdvice } from '../read-project.ts';
import type { Project } from '../../proofs/project.ts';
import { gatherResults } from '../../proofs/gather/gather-results.ts';
import { git, gitLine } from '../../platform/git/git.ts';
import { withScope } from '../../platform/scope.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import { createDiskComparison } from './disk-comparison.ts';
import { createLiveMemory } from './live-memory.ts';
import type { RunOptions } from '../../inputs/options.ts';
import { siteDataOf } from '../../pipeline/site-data/site-data.ts';
import { attempt } from '../../model/attempt.ts';
import { resolveReadOnly } from '../../proofs/sandbox/host/read-only.ts';

/** Lets open pages fetch the first answer before the whole run takes the processor. */
const PAUSE_MS = 150;
/** Evidence ages and waivers expire with no change to any file, so results that someone reads are renewed. */
const LIFETIME_MS = 60_000;
/** Keeps such renewals to a small share of the time, where a run is long. */
const LIFETIME_IN_RUNS = 10;

/** For `dev`: each refresh first runs the checks that a change is known to reach, and then all of them. */
export function createLiveSession(flags: Flags) {
  const options = runOptions(flags);
  const memory = createLiveMemory();
  const disk = createDiskComparison();
  const refs = ['HEAD', ...(options.base === undefined ? [] : [options.base])];
  const commitsNow = async () =>
    (await Promise.all(refs.map((ref) => git(options.root, 'rev-parse', '--verify', '--end-of-options', ref)))).join();
  let commits: Promise<string> | undefined;
  let expiresAt = Infinity;
  let readOnly: string[] = [];

  const results = (project: Project, given: RunOptions) => gatherResults(project, given, memory);
  const run = (signal: AbortSignal) =>
    withScope(signal, async (scope) => {
      const { now, base } = await readWithAdvice({ ...options, scope }, { memory: memory.documents });
      readOnly = now.config.sandbox.readOnly;
      return siteDataOf(await evaluate({ now, base, results }, { ...options, scope }));
    });

  /** Git is asked only if a check listed the tracked files, since starting it takes a while. */
  async function gitIndexFor({ report }: SiteData): Promise<string | undefined> {
    const isRead = report.requirements.some(({ checks }) =>
      checks.some(({ receipts }) => receipts.some((receipt) => 'tracked' in receipt)),
    );
    return isRead ? gitLine(options.root, 'rev-parse', '--git-path', 'index') : undefined;
  }

  return {
    /** The project's real folder. */
    root: realRoot(options.root),

    /** Runs every check, and resolves to that. On the way it may give an answer that rests on earlier results. */
    async refresh(changed: string[], signal: AbortSignal, onFirstAnswer: (data: SiteData) => void): Promise<SiteData> {
      expiresAt = Infinity;
      commits = commitsNow();
      disk.pause();
      await memory.forget(changed);
      if (changed.length > 0 && memory.hasResults()) {
        onFirstAnswer(await run(signal));
        await sleep(PAUSE_MS, undefined, { signal });
      }
      const startedAt = Date.now();
      await commits;
      disk.beforeRun();
      const data = await memory.afresh(() => run(signal));
      const gitIndex = await gitIndexFor(data);
      disk.afterRun(data, { readOnly: attempt(() => resolveReadOnly(data.root, readOnly).paths) ?? [], gitIndex });
      expiresAt = Date.now() + Math.max(LIFETIME_MS, (Date.now() - startedAt) * LIFETIME_IN_RUNS);
      return data;
    },

    /** What the last run read that is no longer so on the disk, whether or not the watcher saw it. */
    changedOnDisk: disk.changes,

    /** What has outdated the last run, other than a changed file. */
    async outdatedBy(isRead: boolean): Promise<string | undefined> {
      const known = commits;
      const now = await commitsNow();
      if (known && (await known) !== now) {
        commits = Promise.resolve(now);
        return 'The commit changed';
      }
      if (!isRead || Date.now() < expiresAt) return undefined;
      expiresAt = Infinity;
      return 'Time has passed';
    },

    close: memory.closeSandbox,
  };
}
