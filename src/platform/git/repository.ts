import path from 'node:path';
import { problem, Refusal } from '../../model/diagnostic.ts';
import { gitFailed, gitOrRefuse, meansNoRepository } from './failure.ts';
import { git, gitLine, runGit } from './git.ts';
import { isShallow, resolveCommit, UNSHALLOW } from './refs.ts';

export { resolveCommit };

export interface RepositoryState {
  commit: string | null;
  dirty: boolean;
  /** The root's path in the repository, ending in a slash; empty at the top. */
  prefix: string;
}

const OWN_OUTPUT = [':(exclude).upheld', ':(exclude)upheld-shard-*-of-*.json'];

/** The changed and untracked files, but for Upheld's own output. `output` is the project path of one more such file. */
export async function uncommittedIn(root: string, output?: string): Promise<string[]> {
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=normal'];
  const spared = output === undefined ? OWN_OUTPUT : [...OWN_OUTPUT, `:(exclude,literal)${output}`];
  const status = (await gitOrRefuse(root, 'status', ...flags, '--', '.', ...spared)) ?? '';
  return status.split('\0').flatMap((line) => line.slice(3) || []);
}

/** Refuses a repository that git cannot read. */
export async function repositoryState(root: string, output?: string): Promise<RepositoryState> {
  const [head, uncommitted] = await Promise.all([
    runGit(root, ['rev-parse', '--show-prefix', '--verify', '--quiet', 'HEAD']),
    uncommittedIn(root, output),
  ]);
  const hasNoCommit = head.code === 1;
  if (head.fault && !hasNoCommit && !meansNoRepository(root, head.fault)) throw gitFailed(head.fault);
  if (head.fault) return { commit: null, prefix: '', dirty: false };
  const [prefix = '', commit = null] = head.stdout.split('\n');
  return { commit, prefix, dirty: uncommitted.length > 0 };
}

export async function mergeBase(root: string, ref: string, head: string): Promise<string> {
  const commit = await resolveCommit(root, ref);
  const base = await gitLine(root, 'merge-base', commit, head);
  // Cut history can hide a later common ancestor, unless the ref is itself an ancestor.
  if (base !== commit && (await isShallow(root))) {
    throw new Refusal(
      problem('shallow-clone', `This clone is too shallow to find the merge base with ${ref}.`, UNSHALLOW),
    );
  }
  if (base) return base;
  throw new Refusal(problem('no-merge-base', `${ref} shares no history with this commit.`, 'Name the target branch.'));
}

/** Project paths that differ from `base`: in the commit `head`, or without it in the working tree. */
export async function changedFiles(root: string, base: string, head?: string) {
  const [diff, others] = await Promise.all([
    runGit(root, ['diff', '--name-status', '-z', '--relative', '--no-renames', base, ...(head ? [head] : []), '--']),
    head ? undefined : runGit(root, ['ls-files', '-z', '--others', '--exclude-standard']),
  ]);
  const changes = [...diff.stdout.matchAll(/([^\0]+)\0([^\0]+)\0/g)];
  const untracked = others?.stdout.split('\0').filter(Boolean) ?? [];
  return {
    files: new Set([...changes.map(([, , file = '']) => file), ...untracked]),
    hasDeletion: changes.some(([, status]) => status === 'D'),
    fault: diff.fault || others?.fault,
  };
}

/** From the old path to the new. Where git fails, no file counts as renamed, which excuses nothing. */
async function renamesIn(root: string, ...diffArgs: string[]): Promise<Map<string, string>> {
  const list = (await git(root, 'diff', '--name-status', '-z', '--diff-filter=R', ...diffArgs)) ?? '';
  return new Map([...list.matchAll(/R\d+\0([^\0]*)\0([^\0]*)\0/g)].map(([, from = '', to = '']) => [from, to]));
}

export const renamedFiles = (root: string, base: string, head?: string): Promise<Map<string, string>> =>
  renamesIn(root, '--relative', '--find-renames', base, ...(head ? [head] : []), '--');

/** A list of changes that git could not finish must not read as "nothing has changed". */
export const unknownChanges = (base: string, fault: string): Refusal =>
  new Refusal(
    problem(
      'diff-failed',
      `Git cannot list what has changed since ${base.slice(0, 12)}: ${fault}`,
      'Fix the checkout until `git status` and `git diff` work, or clone it again.',
    ),
  );

/** Each file of that name, anywhere in the repository, that `base` has and `head` or the working tree lacks. */
export async function vanishedFiles(root: string, name: string, base: string, head?: string) {
  const flags = ['--name-only', '-z', '--no-relative', '--no-renames', '--diff-filter=D'];
  const list = await gitOrRefuse(root, 'diff', ...flags, base, ...(head ? [head] : []), '--', `:(top,glob)**/${name}`);
  const files = (list?.split('\0') ?? []).filter(Boolean).map(async (file) => ({
    prefix: file.slice(0, -name.length),
    text: (await gitOrRefuse(root, 'cat-file', 'blob', `${base}:${file}`)) ?? '',
  }));
  return Promise.all(files);
}

/** A file's latest versions on the first-parent line, oldest first, also from before its folder moved. */
export async function fileHistory(root: string, head: string, file: string, most: number) {
  const versions: { commit: string; date: string; text: string }[] = [];
  let [from, place] = [head, ((await gitLine(root, 'rev-parse', '--show-prefix')) ?? '') + file];
  while (versions.length < most) {
    const flags = ['--first-parent', '--no-follow', `-${most - versions.length}`, '--format=%H %cI'];
    const log = await gitLine(root, 'log', ...flags, from, '--', `:(top,literal)${place}`);
    const found = (log ? log.split('\n') : []).map(async (line) => {
      const [commit = '', date = ''] = line.split(' ');
      const text = await git(root, 'cat-file', 'blob', `${commit}:${place}`);
      return text === undefined ? [] : [{ commit, date, text }];
    });
    const here = (await Promise.all(found)).flat();
    versions.push(...here);
    // Unlike `git log --follow`, this never takes another project's file for one that was copied.
    const first = here.at(-1)?.commit;
    const former = first && versions.length < most && (await formerPlace(root, first, place));
    if (!former) break;
    [from, place] = [`${first}^`, former];
  }
  return versions.reverse();
}

async function formerPlace(root: string, commit: string, file: string): Promise<string | undefined> {
  const sameName = `:(top,glob)**/${path.posix.basename(file)}`;
  const moves = await renamesIn(root, '--no-relative', '--find-renames=20%', `${commit}^`, commit, '--', sameName);
  return [...moves].find(([, to]) => to === file)?.[0];
}
