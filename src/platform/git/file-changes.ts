import { git } from './git.ts';
import { readBlobs } from './objects.ts';

/** One commit's change to some files, or the working tree's. */
export interface FileChanges {
  /** Absent for the working tree. */
  commit?: string;
  date?: string;
  /** Each file's text before the change; undefined for one that the change added. */
  before: Map<string, string | undefined>;
}

export interface HistoryLimit {
  commits: number;
  bytes: number;
}

interface Query {
  head: string;
  withWorkingTree: boolean;
  /** Folders and files, relative to the root. */
  places: string[];
  isWanted(file: string): boolean;
}

const RAW = ['--raw', '-z', '--relative', '--no-renames', '--no-abbrev'];
const RAW_ENTRY = /:(\d+) \d+ (\w+) \w+ \w\0([^\0]+)\0/g;

/** Each changed file with the object that it was before, if it was a plain file. */
const objectsIn = (raw: string) =>
  [...raw.matchAll(RAW_ENTRY)].map(([, mode = '', object, file = '']) => ({
    file,
    object: mode.startsWith('100') ? object : undefined,
  }));

async function listChanges(root: string, { head, withWorkingTree, places, isWanted }: Query, commits: number) {
  const paths = ['--', ...places.map((place) => `:(literal)${place}`)];
  const flags = ['--first-parent', '-m', '--no-follow', '--no-show-signature', `-${commits}`, '--format=%x01%H %cs'];
  const [log = '', edited = '', added = ''] = await Promise.all([
    git(root, 'log', ...RAW, ...flags, head, ...paths),
    withWorkingTree ? git(root, 'diff', ...RAW, head, ...paths) : '',
    withWorkingTree ? git(root, 'ls-files', '-z', '--others', ...paths) : '',
  ]);
  const untracked = added.split('\0').map((file) => ({ file, object: undefined }));
  const committed = log.split('\x01').map((entry) => {
    const [, commit, date] = /^(\w+) ([\d-]+)/.exec(entry) ?? [];
    return { commit, date, files: objectsIn(entry) };
  });
  return [{ files: [...untracked, ...objectsIn(edited)] }, ...committed]
    .map((change) => ({ ...change, files: change.files.filter(({ file }) => isWanted(file)) }))
    .filter(({ files }) => files.length > 0);
}

/** The latest changes on the first-parent line, latest first. It ends at the limit, or where git lacks a file. */
export async function fileChanges(root: string, query: Query, limit: HistoryLimit): Promise<FileChanges[]> {
  const changes = await listChanges(root, query, limit.commits);
  const objects = changes.flatMap(({ files }) => files.flatMap(({ object }) => (object ? { object } : [])));
  const texts = new Map<string | undefined, string>();
  let bytes = 0;
  function take(content: Buffer, { object }: { object: string }): void {
    if (bytes > limit.bytes) throw new RangeError('Enough is read.');
    bytes += content.length;
    texts.set(object, content.toString());
  }
  if (objects.length > 0) await readBlobs(root, objects, take).catch(() => undefined);
  const cut = changes.findIndex(({ files }) => files.some(({ object }) => object && !texts.has(object)));
  return changes.slice(0, cut < 0 ? undefined : cut).map(({ files, ...change }) => ({
    ...change,
    before: new Map(files.map(({ file, object }) => [file, texts.get(object)])),
  }));
}
