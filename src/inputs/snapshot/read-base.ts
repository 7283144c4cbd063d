import { readLock } from '../lock/lock-file.ts';
import { parseLock } from '../lock/lock-format.ts';
import { converted } from '../lock/older-locks.ts';
import { loadConfig } from '../config/load-config.ts';
import { hasEntry } from '../../platform/project-files.ts';
import type { Tree } from '../../platform/git/tree.ts';
import { changedFiles, mergeBase, unknownChanges, vanishedFiles } from '../../platform/git/repository.ts';
import { LOCK_FILE } from '../../model/baseline.ts';
import type { Config } from '../../model/config.ts';
import { type Diagnostic, isProblem, problem, Refusal, warning } from '../../model/diagnostic.ts';
import type { Requirement } from '../../model/requirement.ts';
import { annotate } from './annotate.ts';
import { reconcile } from '../../verdict/baseline/reconcile.ts';
import type { Base } from '../../verdict/case.ts';
import { readDocuments } from '../../pipeline/documents.ts';
import { type RunOptions, withFlags } from '../options.ts';
import type { Project } from '../../pipeline/project.ts';
import { baseTree, readBaseDocuments } from './commit-documents.ts';

/** Where a project that has moved used to be: beside the vanished lock that lists most of its requirements. */
async function formerPrefixOf(checkout: string, requirements: Requirement[], commit: string, head?: string) {
  const ids = requirements.flatMap(({ id, was }) => [id, ...was]);
  const homes = (await vanishedFiles(checkout, LOCK_FILE, commit, head)).map(({ prefix, text }) => {
    const { baseline } = parseLock(text);
    return { prefix, shared: ids.filter((id) => baseline.has(id)).length };
  });
  return homes.filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared)[0]?.prefix;
}

/** Reads the project at the merge base, as data: none of its checks is run. */
export async function readBase(
  project: Project,
  ref: string,
  head: string,
  options: RunOptions,
): Promise<{ base: Base; tree: Tree; config: Config; commit: string; diagnostics: Diagnostic[] }> {
  const { at, scope } = options;
  const { checkout, requirements: present } = project;
  const commit = await mergeBase(checkout, ref, head);
  const [here, changed] = await Promise.all([
    baseTree(checkout, commit, scope),
    changedFiles(checkout, commit, at && head),
  ]);
  if (changed.fault) throw unknownChanges(commit, changed.fault);
  const formerPrefix = hasEntry(here.root, LOCK_FILE)
    ? undefined
    : await formerPrefixOf(checkout, present, commit, at && head);
  const tree = formerPrefix === undefined ? here : await baseTree(checkout, commit, scope, formerPrefix);
  const { root } = tree;
  const { config, diagnostics: configFaults } = await loadConfig(root);
  const reading = withFlags(config, options);
  const written = readLock(root);
  const read = () => readDocuments({ root, checkout }, reading, options, 'base');
  const { requirements, diagnostics, notices } = await readBaseDocuments(
    tree,
    project,
    reading,
    written.baseline,
    read,
  );
  const lock = converted(written, requirements);

  const [lockFault] = lock.diagnostics;
  if (lockFault && !lock.conflict) {
    const hint = 'Mend the lock on that branch first; nothing can be gated against it.';
    throw new Refusal(problem('corrupt-lock', `At the merge base with ${ref}, ${lockFault.message}`, hint, lockFault));
  }
  const baseline = lock.conflict ? reconcile(lock.conflict, requirements) : (lock.baseline ?? new Map());

  if (formerPrefix !== undefined) {
    const message = `The project has moved, so it is compared with ${formerPrefix}${LOCK_FILE} at the merge base.`;
    notices.push(warning('project-moved', message, 'See that CODEOWNERS guards the new place.'));
  }
  const fault = [...configFaults, ...diagnostics].find((one) => isProblem(one) && one.code !== 'no-requirements');
  if (fault) {
    const message = `The project is faulty at the merge base, so the list of changes may be incomplete: ${fault.message}`;
    notices.push(warning('faulty-base', message, 'Read the diff of the specs as well.'));
  }
  if (baseline.size === 0) {
    const message = `There is no baseline at the merge base with ${ref}, so nothing can count as a regression from it.`;
    notices.push(warning('no-base-lock', message, 'This is expected only in the change that first adds the lock.'));
  }
  return {
    base: { baseline, ...annotate(requirements, config), config, changedFiles: changed.files },
    tree,
    config,
    commit,
    diagnostics: notices,
  };
}
