import { problem, Refusal } from '../../model/diagnostic.ts';
import { gitOrRefuse } from './failure.ts';
import { gitLine, runGit } from './git.ts';

export const UNSHALLOW = 'Run `git fetch --unshallow`; in GitHub Actions, check out with `fetch-depth: 0`.';

export const isShallow = async (root: string): Promise<boolean> =>
  (await gitLine(root, 'rev-parse', '--is-shallow-repository')) === 'true';

const linesOf = (output = '') => output.split('\n').filter(Boolean);

/** The full names that git tries for a name, as far as they exist. */
async function refsNamed(root: string, name: string): Promise<string[]> {
  const tried = ['', 'refs/', 'refs/tags/', 'refs/heads/', 'refs/remotes/'].map((folder) => folder + name);
  tried.push(`refs/remotes/${name}/HEAD`);
  const found = await gitOrRefuse(root, 'for-each-ref', '--format=%(refname)', '--', ...tried);
  return linesOf(found).filter((full) => tried.includes(full));
}

/** Git prefers a tag or a local branch to the remote branch of that name, and anyone who can push can make one. */
async function refuseAmbiguity(root: string, name: string, gitWarned: boolean): Promise<void> {
  if (!gitWarned && !name.includes('/')) return;
  const found = await refsNamed(root, name);
  if (found.length === 0 || found.includes(name)) return;
  const remoteBranch = `refs/remotes/${name}`;
  if (name.startsWith('refs/')) found.push(name);
  else if (!found.includes(remoteBranch)) {
    // The remote branch may be absent, as in a clone of one branch.
    const remotes = linesOf(await gitOrRefuse(root, 'remote'));
    if (remotes.some((remote) => name.startsWith(`${remote}/`))) found.push(remoteBranch);
  }
  if (found.length === 1 && !gitWarned) return;
  const meanings = found.length > 1 ? found : [...found, 'a commit'];
  const example = found.find((full) => full.startsWith('refs/remotes/')) ?? found[0];
  const hint = `Give the full name, such as ${example}, and fetch it if it is absent.`;
  throw new Refusal(problem('ambiguous-ref', `"${name}" could mean ${meanings.join(' or ')}.`, hint));
}

async function unknownRef(root: string, ref: string): Promise<Refusal> {
  if ((await gitOrRefuse(root, 'rev-parse', '--git-dir')) === undefined) {
    const hint = 'Run it in a git checkout.';
    return new Refusal(problem('no-repository', `"${ref}" names a commit, but git finds no repository here.`, hint));
  }
  const branch = ref.replace(/^(refs\/remotes\/)?origin\//, '');
  const fetch = /^[\w./-]+$/.test(branch) ? `git fetch origin ${branch}:refs/remotes/origin/${branch}` : 'git fetch';
  const hint = `Check its spelling, or run \`${fetch}\` and name the branch with origin/ before it.`;
  const hints = (await isShallow(root)) ? `${UNSHALLOW} ${hint}` : hint;
  return new Refusal(problem('unknown-ref', `Git knows no commit "${ref}".`, hints));
}

export async function resolveCommit(root: string, ref: string): Promise<string> {
  const lookUp = ['-c', 'core.warnAmbiguousRefs=true', 'rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`];
  const { stdout, stderr, fault } = await runGit(root, lookUp);
  if (fault) throw await unknownRef(root, ref);
  const name = ref.replace(/([~^]|@\{).*/s, '');
  await refuseAmbiguity(root, name, /refname .* is ambiguous/.test(stderr));
  return stdout.trim();
}
