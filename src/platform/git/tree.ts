import { existsSync, mkdirSync, readlinkSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { escapePath } from 'tinyglobby';
import { attempt } from '../../model/attempt.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { groupBy } from '../../model/group-by.ts';
import { foldersUp, isInside } from '../paths.ts';
import type { Scope } from '../scope.ts';
import { gitOrRefuse } from './failure.ts';
import { globReach, liesIn } from './glob-reach.ts';
import { withLfsContent } from './lfs.ts';
import { type TreeEntry, listTree, readBlobs, unreadableTree } from './objects.ts';
import { findSubmodule } from './submodules.ts';

const MOST_LINKS = 40;
const isClosed = (kind?: TreeEntry['kind']) => kind === 'folder' || kind === 'submodule';

/** A project as it is in a commit. Its folder holds only the files that were asked for, and ends with the scope. */
export type Tree = Awaited<ReturnType<typeof openTree>>;

function writeEntry(top: string, file: string, kind: TreeEntry['kind'], content: Buffer, made: Set<string>): void {
  const target = path.join(top, file);
  const folder = path.dirname(target);
  try {
    if (!made.has(folder)) {
      const nearest = foldersUp(folder).find(existsSync) ?? folder;
      if (!isInside(top, realpathSync(nearest))) throw new Error('a link in its path leads out of the repository');
      mkdirSync(folder, { recursive: true });
      made.add(folder);
    }
    if (kind === 'link') symlinkSync(content, target);
    else writeFileSync(target, content, { flag: 'wx', mode: kind === 'program' ? 0o755 : 0o644 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // As in a checkout: one of two names that the disk takes for the same, and a file for a link that Windows refuses.
    if (code === 'EEXIST') return;
    if (code === 'EPERM' && kind === 'link') return writeEntry(top, file, 'file', content, made);
    throw unreadableTree(`${file}: ${code ?? messageOf(error)}`, 'See that the temporary folder has room.');
  }
}

/** `formerPrefix` is where the project was in that commit, if it has moved. */
export async function openTree(checkout: string, commit: string, scope: Scope, formerPrefix?: string) {
  const [facts, entries] = await Promise.all([
    gitOrRefuse(checkout, 'rev-parse', '--show-prefix', '--git-common-dir'),
    listTree(checkout, commit, '', false),
  ]);
  const [ownPrefix = '', commonFolder = '.git'] = facts?.split('\n') ?? [];
  const gitFolder = path.resolve(checkout, commonFolder);
  const prefix = formerPrefix ?? ownPrefix;
  const exported = path.join(scope.temporaryFolder('tree'), 'tree');
  const working = path.resolve(checkout, ownPrefix.replace(/[^/]+/g, '..'));
  const root = path.resolve(exported, prefix);
  mkdirSync(root, { recursive: true });
  const absentSubmodules = new Set<string>();
  const [written, whole, made] = [new Set<string>(), new Set<string>(), new Set<string>()];

  async function write(files: string[]): Promise<void> {
    const waiting = [...new Set(files)].filter((file) => !written.has(file));
    for (const file of waiting) written.add(file);
    const found = waiting.map((file) => ({ file, ...(entries.get(file) as TreeEntry) }));
    const take = (content: Buffer, { file, kind }: (typeof found)[number]) =>
      writeEntry(exported, file, kind, withLfsContent(gitFolder, content), made);
    for (const [repository, own] of groupBy(found, (entry) => entry.repository)) {
      await readBlobs(repository, own, take, scope.signal);
    }
  }

  /** Lists a folder or a submodule when it is first entered, so that one which nothing asks for costs nothing. */
  async function mount(folder: string): Promise<void> {
    const { kind, object, repository: own } = entries.get(folder) as TreeEntry;
    const repository = kind === 'folder' ? own : await findSubmodule(working, folder, entries);
    entries.delete(folder);
    if (!repository) return void absentSubmodules.add(path.posix.relative(prefix, folder));
    for (const [file, entry] of await listTree(repository, object, `${folder}/`, !liesIn(folder, prefix)))
      entries.set(file, entry);
  }

  /** Where a path leads in the commit, with the links and submodules on its way put in place. */
  async function follow(file: string, links = 0): Promise<string | undefined> {
    const names = path.posix.normalize(file).split('/');
    if (names[0] === '..' || links > MOST_LINKS) return undefined;
    for (let depth = 1; depth <= names.length; depth++) {
      const step = names.slice(0, depth).join('/');
      const kind = entries.get(step)?.kind;
      if (isClosed(kind)) await mount(step);
      if (kind !== 'link') continue;
      await write([step]);
      const target = attempt(() => readlinkSync(path.join(exported, step)).replaceAll(path.sep, '/'));
      if (target === undefined || path.isAbsolute(target)) return undefined;
      return follow(path.posix.join(step, '..', target, ...names.slice(depth)), links + 1);
    }
    return names.join('/').replace(/\/$/, '');
  }

  async function gather(matches: (file: string) => boolean, enters: (folder: string) => boolean): Promise<void> {
    const [files, links]: [string[], string[]] = [[], []];
    // A folder's files join the map as it is walked.
    for (const [file, { kind }] of entries) {
      if (isClosed(kind)) {
        if (enters(file)) await mount(file);
      } else if (matches(file) || (kind === 'link' && enters(file))) (kind === 'link' ? links : files).push(file);
    }
    await write([...files, ...links]);
    for (const link of links) {
      const target = await follow(link);
      if (target === undefined) continue;
      // Nothing is read through a link that leaves the project, unless the link itself lies outside.
      if (liesIn(prefix.slice(0, -1), link) && !liesIn(prefix.slice(0, -1), target)) continue;
      await (entries.has(target) ? write([target]) : gatherFolder(target));
    }
  }

  async function gatherFolder(folder: string | undefined): Promise<void> {
    if (folder === undefined || [...whole].some((outer) => liesIn(outer, folder))) return;
    whole.add(folder);
    const isIn = (file: string) => liesIn(folder, file);
    await gather(isIn, isIn);
  }

  // One request at a time, or a second could return while the first still writes a file that both want.
  let latest: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(work: () => Promise<T>) => (latest = latest.then(work)) as Promise<T>;
  const fromTop = (glob: string) => glob.replace(/^!?/, (sign) => sign + (prefix && escapePath(prefix)));
  return {
    root,
    /** The project's path in the repository, ending in a slash; empty at the top. */
    prefix,
    /** The top of the repository: of the export, and of the working tree. */
    top: { exported, working },
    /** Those that something was asked of and whose commit this machine lacks, by project path. */
    absentSubmodules,
    /** Writes files by project path, if the commit has them, and says whether any is new. */
    add: (files: Iterable<string>) =>
      inTurn(async () => {
        const [before, found] = [written.size, [] as string[]];
        for (const file of files) {
          const real = await follow(prefix + file);
          if (real !== undefined && entries.has(real)) found.push(real);
        }
        await write(found);
        return written.size > before;
      }),
    /** Writes what any of these lists of globs matches. */
    addMatching(...lists: string[][]) {
      const all = lists.map((globs) => globReach(globs.map(fromTop)));
      const matches = (file: string) => all.some((reach) => reach.matches(file));
      return inTurn(() => gather(matches, (folder) => all.some((reach) => reach.enters(folder))));
    },
    /** Writes a folder whole. */
    addFolder: (folder: string) => inTurn(async () => gatherFolder(await follow(prefix + folder))),
  };
}
