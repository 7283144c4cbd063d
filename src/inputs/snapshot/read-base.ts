import { LOCK_FILE } from '../../model/baseline.ts';
import { type Diagnostic, isProblem, problem, Refusal, warning } from '../../model/diagnostic.ts';
import { withLinkedNames } from '../../platform/git/links.ts';
import { changedFiles, mergeBase, renamedFiles, unknownChanges, vanishedFiles } from '../../platform/git/repository.ts';
import { hasEntry } from '../../platform/project-files.ts';
import type { Scope } from '../../platform/scope.ts';
import { parseLock } from '../lock/lock-format.ts';
import { commitFiles } from './files.ts';
import { type ReadOptions, readSnapshot } from './read-snapshot.ts';
import type { BaseSnapshot, Snapshot } from './snapshot.ts';
import { absentSubmodules, lacksAny } from './submodules.ts';

/** Where a project that has moved used to be: beside the vanished lock that lists most of its requirements. */
async function formerPrefixOf({ checkout, requirements }: Snapshot, commit: string, head?: string) {
  const ids = requirements.flatMap(({ id, was }) => [id, ...was]);
  const homes = (await vanishedFiles(checkout, LOCK_FILE, commit, head)).map(({ prefix, text }) => {
    const { baseline } = parseLock(text);
    return { prefix, shared: ids.filter((id) => baseline.has(id)).length };
  });
  return homes.filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared)[0]?.prefix;
}

/** What a reviewer should know of the base. Throws where nothing can be gated against it. */
function noticesOf(base: Snapshot, ref: string): Diagnostic[] {
  const { tree, config, lock, baseline, requirements, diagnostics } = base;
  const [lockFault] = lock.diagnostics;
  if (lockFault && !lock.conflict) {
    const hint = 'Fix the lock on that branch first. Until then, no change can be compared with it.';
    throw new Refusal(problem('corrupt-lock', `At the merge base with ${ref}, ${lockFault.message}`, hint, lockFault));
  }
  const isLacking = lacksAny(baseline, requirements) || diagnostics.some(isProblem);
  const notices = absentSubmodules([...(tree?.absentSubmodules ?? [])], config, isLacking, 'at the merge base');
  if (notices.some(isProblem)) throw new Refusal(...notices);
  notices.push(...diagnostics.filter(({ code }) => code === 'other-packages'));

  const fault = diagnostics.find((one) => isProblem(one) && one.code !== 'no-requirements');
  if (fault) {
    const message = `The project has an error at the merge base, so the list of changes may be incomplete. ${fault.message}`;
    notices.push(warning('faulty-base', message, 'Read the diff of the specs as well.'));
  }
  if (!baseline?.size) {
    const message = `There is no baseline at the merge base with ${ref}, so nothing can count as a regression from it.`;
    notices.push(warning('no-base-lock', message, 'This is expected only in the change that first adds the lock.'));
  }
  return notices;
}

/** Reads the project at the merge base of `now` and `ref`. */
export async function readBase(now: Snapshot, ref: string, options: ReadOptions, scope?: Scope): Promise<BaseSnapshot> {
  const { checkout } = now;
  const head = now.tree && (now.repository.commit ?? undefined);
  const commit = await mergeBase(checkout, ref, head ?? 'HEAD');
  const [here, changed] = await Promise.all([
    commitFiles(checkout, commit, scope),
    changedFiles(checkout, commit, head),
  ]);
  if (changed.fault) throw unknownChanges(commit, changed.fault);
  await here.tree.add([LOCK_FILE]);
  const formerPrefix = hasEntry(here.root, LOCK_FILE) ? undefined : await formerPrefixOf(now, commit, head);
  const files = formerPrefix === undefined ? here : await commitFiles(checkout, commit, scope, formerPrefix);
  // The base mostly includes what the working tree does, which saves reading it twice.
  await files.tree.add(now.documents.flatMap(({ includes, assets }) => [...includes, ...assets]));

  // In a large repository git takes a while, so it works while the base is read.
  const [changedNames, renamed, base] = await Promise.all([
    withLinkedNames(checkout, changed.files),
    changed.hasDeletion ? renamedFiles(checkout, commit, head) : new Map<string, string>(),
    readSnapshot({ ...files, isBase: true }, { ...options, memory: undefined, reconcile: true }),
  ]);
  const diagnostics = noticesOf(base, ref);
  if (formerPrefix !== undefined) {
    const message = `The project has moved, so it is compared with ${formerPrefix}${LOCK_FILE} at the merge base.`;
    diagnostics.push(warning('project-moved', message, 'See that CODEOWNERS guards the new place.'));
  }
  const baseline = base.baseline ?? new Map();
  return {
    ...base,
    ref,
    commit,
    tree: files.tree,
    baseline,
    changedFiles: changedNames,
    renamedFiles: renamed,
    diagnostics,
  };
}
