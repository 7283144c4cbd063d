import { readLock } from '../baseline/lock-file.ts';
import { parseLock } from '../baseline/lock-format.ts';
import { loadConfig } from '../config/load-config.ts';
import { loadDocuments } from '../documents/load-documents.ts';
import { hasEntry } from '../files/project-files.ts';
import { exportTree } from '../git/export-tree.ts';
import { changedFiles, mergeBase, vanishedFiles } from '../git/repository.ts';
import { LOCK_FILE } from '../model/baseline.ts';
import { type Diagnostic, isProblem, problem, Refusal, warning } from '../model/diagnostic.ts';
import type { Requirement } from '../model/requirement.ts';
import type { Base } from '../verdict/case.ts';
import { reconcile } from '../verdict/reconcile.ts';
import type { RunOptions } from './options.ts';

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
  { checkout, requirements: present }: { checkout: string; requirements: Requirement[] },
  ref: string,
  head: string,
  { spec, conventions, at }: RunOptions,
): Promise<{ base: Base; commit: string; diagnostics: Diagnostic[] }> {
  const commit = await mergeBase(checkout, ref, head);
  const [here, changed] = await Promise.all([exportTree(checkout, commit), changedFiles(checkout, commit, at && head)]);
  const formerPrefix = hasEntry(here, LOCK_FILE)
    ? undefined
    : await formerPrefixOf(checkout, present, commit, at && head);
  const root = formerPrefix === undefined ? here : await exportTree(checkout, commit, formerPrefix);
  const { config, diagnostics: configFaults } = await loadConfig(root);
  const { requirements, diagnostics } = await loadDocuments(root, {
    ...config,
    ...(spec && { spec }),
    ...(conventions && { conventions }),
  });

  const lock = readLock(root);
  const [lockFault] = lock.diagnostics;
  if (lockFault && !lock.conflict) {
    const hint = 'Mend the lock on that branch first; nothing can be gated against it.';
    throw new Refusal(problem('corrupt-lock', `At the merge base with ${ref}, ${lockFault.message}`, hint, lockFault));
  }
  const baseline = lock.conflict ? reconcile(lock.conflict, requirements) : (lock.baseline ?? new Map());

  const notices: Diagnostic[] = [];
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
  return { base: { baseline, requirements, config, changedFiles: changed }, commit, diagnostics: notices };
}
