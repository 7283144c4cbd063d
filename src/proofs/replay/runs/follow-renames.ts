import path from 'node:path';
import type { Survey } from '../../../model/survey.ts';
import type { ChangedFiles } from './file-changes.ts';
import { filesReadIn, reachOf } from './reach.ts';

/** The names under which a pattern that now finds nothing would find these files. */
function namesUnder(pattern: string, files: string[]): [string, string][] {
  const folder = path.posix.dirname(`${pattern.slice(0, pattern.search(/[*?[{]|$/))}_`);
  return files.map((file) => [path.posix.join(folder, path.posix.basename(file)), file]);
}

/** Git knows nothing of a generated file. But the proof found its evidence at the base, and now another file is read. */
function guessedMoves({ sought, globs }: Survey, unread: string[]): [string, string][] {
  const absent = Object.keys(sought).filter((file) => !sought[file]);
  const [barren, ...others] = globs.filter(({ matches }) => matches === 0);
  if (absent.length === 0) return barren && others.length === 0 ? namesUnder(barren.pattern, unread) : [];
  // It stops at the first file that it lacks, and its successor reads the files in the same order.
  return absent.flatMap((file, index) => (unread[index] ? [[file, unread[index]]] : []));
}

interface Moved {
  old: Survey;
  successors: Survey[];
  /** The moves that are followed already. */
  known: Map<string, string>;
  /** The proof lacks more than it did at the base. */
  lacksMore: boolean;
}

/** The evidence that a proof of the base looks for in vain, and that its successors read under another name. */
export async function furtherMoves({ old, successors, known, lacksMore }: Moved, changes: ChangedFiles) {
  const taken = new Set([...filesReadIn(old), ...old.namedFiles, ...known.values()]);
  const unread = new Set(successors.flatMap((one) => [...filesReadIn(one), ...one.namedFiles]));
  for (const file of taken) unread.delete(file);
  const moves = new Map<string, string>();
  const reaches = reachOf(old);
  const words = new Set(old.demands.filter(({ kind }) => kind === 'program').map(({ expected }) => expected));
  for (const file of unread.size > 0 ? changes.all : []) {
    if (known.has(file) || !(reaches(file) || words.has(file))) continue;
    const name = (await changes.newNamesOf(file)).find((one) => unread.has(one));
    if (name && unread.delete(name)) moves.set(file, name);
  }
  if (moves.size > 0 || !lacksMore) return moves;
  // A file that the base had already is other evidence, not the same under a new name.
  for (const file of unread) if (await changes.existedAtBase(file)) unread.delete(file);
  return new Map(guessedMoves(old, [...unread]));
}
