import type { Readable } from 'node:stream';
import { problem, Refusal } from '../../model/diagnostic.ts';
import { git, runGit } from './git.ts';

const MEND = 'In a partial clone, let git reach the remote, or clone without --filter. Otherwise run `git fsck`.';
const KINDS: Record<string, TreeEntry['kind']> = {
  '100755': 'program',
  '120000': 'link',
  '160000': 'submodule',
  '040000': 'folder',
};
/** Git checks out no such path either. */
const UNSAFE = new RegExp(
  String.raw`(^|/)(\.{0,2}|\.git)(/|$)${process.platform === 'win32' ? String.raw`|[\\:]` : ''}`,
  'i',
);

export interface TreeEntry {
  kind: 'file' | 'program' | 'link' | 'submodule' | 'folder';
  object: string;
  /** A folder of the repository that holds the object. */
  repository: string;
}

export const unreadableTree = (cause: string, hint = MEND): Refusal =>
  new Refusal(problem('export-failed', `The files of a commit cannot be read: ${cause}`, hint));

/** The entries of a commit or a tree, by path with `mount` before it. A `deep` list has no folders, but their files. */
export async function listTree(
  repository: string,
  tree: string,
  mount: string,
  deep: boolean,
): Promise<Map<string, TreeEntry>> {
  const { stdout, fault } = await runGit(repository, ['ls-tree', ...(deep ? ['-r'] : []), '-z', '--full-tree', tree]);
  if (fault) throw unreadableTree(fault);
  const entries = new Map<string, TreeEntry>();
  for (const line of stdout.split('\0')) {
    const tab = line.indexOf('\t');
    const file = line.slice(tab + 1);
    if (UNSAFE.test(file)) continue;
    const object = line.slice(line.indexOf(' ', 7) + 1, tab);
    entries.set(mount + file, { kind: KINDS[line.slice(0, 6)] ?? 'file', object, repository });
  }
  return entries;
}

/** Splits what `git cat-file --batch` prints. */
async function* blobsIn(output: Readable): AsyncGenerator<Buffer | undefined> {
  let [chunks, held, wanted] = [[] as Buffer[], 0, 0];
  for await (const chunk of output as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((held += chunk.length) < wanted) continue;
    let rest = Buffer.concat(chunks);
    for (let start; (start = rest.indexOf('\n') + 1); rest = rest.subarray(wanted), wanted = 0) {
      const size = / blob (\d+)\n$/.exec(rest.toString('utf8', 0, start))?.[1];
      wanted = size === undefined ? start : start + Number(size) + 1;
      if (rest.length < wanted) break;
      yield size === undefined ? undefined : rest.subarray(start, wanted - 1);
    }
    [chunks, held] = [[rest], rest.length];
  }
}

const isPartialClone = (repository: string) =>
  git(repository, 'config', '--get-regexp', String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`);

/** Hands over each object as it is stored: no attribute, filter or hook applies. */
export async function readBlobs<Item extends { object: string }>(
  repository: string,
  items: Item[],
  take: (content: Buffer, item: Item) => void,
  signal?: AbortSignal,
): Promise<void> {
  const input = items.map(({ object }) => `${object}\n`).join('');
  // A partial clone fetches each file as it is read, but all at once to pack them.
  if (await isPartialClone(repository)) {
    const pack = ['pack-objects', '--stdout', '--window=0', '--compression=0'];
    await runGit(repository, pack, { input, signal, read: async (output) => void output.resume() });
  }
  let taken = 0;
  async function read(output: Readable) {
    for await (const content of blobsIn(output)) {
      const item = items[taken++] as Item;
      if (!content) throw unreadableTree(`git does not have ${item.object}`);
      take(content, item);
    }
  }
  const { fault } = await runGit(repository, ['cat-file', '--batch', '--buffer'], { input, signal, read });
  if (fault) throw unreadableTree(fault);
}
