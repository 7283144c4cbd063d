import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '../model/diagnostic.ts';
import { selectorMatcher } from '../model/selector.ts';
import { projectPath } from '../platform/project-files.ts';
import { runInSandbox } from '../proofs/gather/gather-results.ts';
import { loadProblems } from '../proofs/runner/load-problems.ts';
import { checkFilesOf } from '../proofs/runner/find-checks.ts';
import type { RunOptions } from '../inputs/options.ts';
import type { Snapshot } from '../inputs/snapshot/snapshot.ts';

/** The check file that a filter names, from the project's folder or the working one. An ID wins. */
function checkFileNamed(filter: string, { root, checkout, config, requirements }: Snapshot): string | undefined {
  if (!/\.[cm]?[jt]sx?$/i.test(filter) || requirements.some(selectorMatcher([filter]))) return undefined;
  const files = checkFilesOf(root, config);
  return [path.resolve(checkout, filter), existsSync(filter) ? realpathSync(filter) : checkout]
    .map((absolute) => projectPath(checkout, absolute))
    .find((file) => files.has(file));
}

/** A check file stands for the requirements that it names. Their other checks run too, or they would count as gone. */
export async function withCheckFilesResolved(project: Snapshot, options: RunOptions): Promise<RunOptions> {
  const { filters = [], unsandboxed, scope } = options;
  const named = new Map(filters.map((filter) => [filter, checkFileNamed(filter, project)]));
  const files = [...new Set(named.values())].filter((file) => file !== undefined);
  if (files.length === 0) return options;
  // A faulty config may not say which sandbox it meant, so no check code is loaded under it.
  if (!project.configured) throw new Refusal(...project.diagnostics);
  const targets = checkFilesOf(project.root, project.config);
  const toLoad = new Map(files.map((file) => [file, targets.get(file) ?? []]));
  const { fileRuns: loaded } = await runInSandbox(project, { unsandboxed, scope }, toLoad, () => false);
  const faults = await loadProblems(loaded, project);
  if (faults.length > 0) throw new Refusal(...faults);
  const ids = loaded.flatMap(({ checks }) => checks.flatMap(({ requirements }) => requirements));
  return { ...options, filters: [...new Set([...filters.filter((filter) => !named.get(filter)), ...ids])] };
}
