import type { BaselineCheck } from '../../../model/baseline.ts';
import type { BoundResult } from '../../../model/check.ts';
import { diagnosticsOf } from '../../../model/diagnostic.ts';
import { groupPairs } from '../../../model/group-by.ts';
import type { Identity } from '../../../model/worker-protocol.ts';
import { heirsOf } from '../../../verdict/case/family.ts';
import { openProjectSandbox, workerSettings } from '../../runner/project-sandbox.ts';
import type { WorkerSettings } from '../../runner/worker-process.ts';
import type { ProposedChange } from '../touched.ts';
import { changedFilesOf } from './file-changes.ts';
import { FileOrder } from './file-order.ts';
import { SideRunner } from './side-runner.ts';

export type Stage = Awaited<ReturnType<typeof openStage>>;

/** A sandbox that will not open or start is no fault of the change: the proofs are then compared, but not run. */
export async function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => void diagnosticsOf(error));
}

/** Where both sides of a change run. `--unsandboxed` vouches for the working tree only, so it is not heeded. */
export async function openStage(change: ProposedChange) {
  const { project, base, options, gathered } = change;
  const { sandbox } = (await unlessRefused(openProjectSandbox(project))) ?? {};
  const runners: SideRunner[] = [];
  function runnerFor(settings: WorkerSettings): SideRunner | undefined {
    const runner = sandbox && new SideRunner({ sandbox, settings, signal: options.scope?.signal });
    if (runner) runners.push(runner);
    return runner;
  }
  const presentRunner = runnerFor(workerSettings(project));
  const heirs = heirsOf(project.requirements);
  const formerIds = new Map(project.requirements.map(({ id, was }) => [id, was]));
  const own = gathered.results.filter(({ source }) => !source);
  const byId = groupPairs(own.flatMap((result) => result.requirements.map((id) => [id, result] as const)));

  return {
    ...change,
    changes: changedFilesOf(project.root, base),
    heirs,
    runnerFor,
    /** The checks of the working tree. Undefined with no sandbox. */
    present: presentRunner && new FileOrder(presentRunner),

    /** The present checks of the requirements that a check of either side names. */
    checksFor({ requirements, target }: Identity): BoundResult[] {
      const all = requirements.flatMap((id) => byId.get(heirs.get(id) ?? id) ?? []);
      return [...new Set(all)].filter((one) => !one.target || !target || one.target === target);
    },

    /** Its line in the base's lock. */
    lockedAs({ requirements, name, target }: Identity): BaselineCheck | undefined {
      return requirements
        .flatMap((id) => [id, ...(formerIds.get(id) ?? [])])
        .flatMap((id) => base.baseline.get(id)?.checks ?? [])
        .find((check) => check.name === name && check.target === target);
    },

    secrets: () => runners.flatMap(({ secrets }) => [...secrets.values()]),

    async close(): Promise<void> {
      await Promise.all(runners.map((runner) => runner.close()));
      await sandbox?.close();
    },
  };
}
