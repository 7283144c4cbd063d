import type { TrackedEntry } from '../../model/sandbox.ts';
import { git } from './git.ts';

/** A line of `ls-files -v --stage`, or of `ls-tree`, which has no tag. */
const LINE = /^(?:(\S) )?(\d{6}) [^\t]*\t(.*)$/s;
const SUBMODULE = '160000';

/** The files below a folder that git's index holds, or that a commit does. Undefined outside a repository. */
export async function trackedFiles(folder: string, commit?: string): Promise<TrackedEntry[] | undefined> {
  const command = commit ? ['ls-tree', '-r', '-z', commit] : ['ls-files', '-z', '-v', '--stage'];
  const listed = await git(folder, ...command);
  return listed?.split('\0').flatMap((line) => {
    const [, tag = 'H', mode, path] = LINE.exec(line) ?? [];
    if (!path || mode === SUBMODULE) return [];
    return { path, executable: mode === '100755', ...(/[a-zS]/.test(tag) && { editsIgnored: true as const }) };
  });
}
