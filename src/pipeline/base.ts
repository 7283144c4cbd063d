import { readLock } from '../baseline/lock-file.ts';
import { loadConfig } from '../config/load-config.ts';
import { loadDocuments } from '../documents/load-documents.ts';
import { exportTree } from '../git/export-tree.ts';
import { changedFiles, mergeBase } from '../git/repository.ts';
import { type Diagnostic, isProblem, problem, Refusal, warning } from '../model/diagnostic.ts';
import type { Base } from '../verdict/case.ts';
import { reconcile } from '../verdict/reconcile.ts';
import type { RunOptions } from './options.ts';

/** Reads the project at the merge base, as data: none of its checks is run. */
export async function readBase(
  checkout: string,
  ref: string,
  head: string,
  { spec, conventions, at }: RunOptions,
): Promise<{ base: Base; commit: string; diagnostics: Diagnostic[] }> {
  const commit = await mergeBase(checkout, ref, head);
  const [root, changed] = await Promise.all([exportTree(checkout, commit), changedFiles(checkout, commit, at && head)]);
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
