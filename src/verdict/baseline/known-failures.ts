import type { BaselineCheck, LockedFailure } from '../../model/baseline.ts';
import type { BoundResult, CheckResult } from '../../model/check.ts';
import { markOfFailure, sameFailure } from '../../model/failure.ts';
import { groupBy } from '../../model/group-by.ts';
import { remembering } from '../../model/remembering.ts';

/** What a base tells of failures beyond its lock. */
export interface BaseFailures {
  /** From each file's path at the base to its present one. */
  renamedFiles?: Map<string, string> | undefined;
  baseRuns?: BoundResult[] | undefined;
}

export interface FailureChanges {
  /** Those that were not known, or are counted more often. */
  fresh: LockedFailure[];
  /** The known ones that are gone, or are counted less often. */
  mended: LockedFailure[];
  /** How many only the base's evidence shows to be old. */
  unrecorded: number;
  /** How many the lock has under the old name of their file. */
  moved: number;
}

const nameOf = ({ subject, label, item }: LockedFailure) => JSON.stringify([subject, label, item]);

/** Pairs each failure with one that is known, and uses that one up, so that a hidden name never stands for two. */
export function pairFailures(known: LockedFailure[], present: LockedFailure[]): Map<LockedFailure, LockedFailure> {
  const unused = groupBy(known, markOfFailure);
  const pairs = new Map<LockedFailure, LockedFailure>();
  for (const failure of present) {
    const candidates = unused.get(markOfFailure(failure)) ?? [];
    const index = candidates.findIndex((candidate) => sameFailure(candidate, failure));
    const [match] = index < 0 ? [] : candidates.splice(index, 1);
    if (match) pairs.set(failure, match);
  }
  return pairs;
}

/** Puts each new path in place of the old, wherever a text holds that as a whole path. */
export const renamerOf = remembering((renamedFiles: Map<string, string>) => {
  const paths = [...renamedFiles.keys()].sort((a, b) => b.length - a.length);
  const anyPath = paths.map((path) => path.replace(/[^\w/]/g, '\\$&')).join('|');
  const pattern = new RegExp(`(?<![\\w.-]|[\\w-]/)(?:${anyPath})(?![\\w/-]|\\.\\w)`, 'g');
  return (text: string) => text.replace(pattern, (path) => renamedFiles.get(path) ?? path);
});

/** The failures that name a renamed file, by the name that each would have now. */
function byNewName(failures: LockedFailure[], renamedFiles?: Map<string, string>): Map<string, LockedFailure[]> {
  if (!renamedFiles?.size) return new Map();
  const rename = renamerOf(renamedFiles);
  const newNameOf = ({ subject, label, item, count }: LockedFailure) =>
    nameOf({ subject: subject && rename(subject), label: rename(label), item: item && rename(item), count });
  return groupBy(
    failures.filter((failure) => newNameOf(failure) !== nameOf(failure)),
    newNameOf,
  );
}

export const baseRunOf = (id: string, { name, target }: CheckResult, { baseRuns }: BaseFailures) =>
  baseRuns?.find((run) => run.name === name && run.target === target && run.requirements.includes(id));

/** How `present` differs from a check's locked failures. Undefined where nothing tells which were known. */
export function compareFailures(
  present: LockedFailure[],
  locked: BaselineCheck | undefined,
  renamedFiles?: Map<string, string>,
  baseRun?: CheckResult,
): FailureChanges | undefined {
  if (locked?.unknownFailures && !baseRun) return undefined;
  const atBase = baseRun?.failures ?? [];
  const known = locked?.unknownFailures ? atBase : (locked?.failures ?? []);

  function matches(earlier: LockedFailure[]) {
    const pairs = pairFailures(earlier, present);
    const used = new Set(pairs.values());
    const moved = byNewName(
      earlier.filter((failure) => !used.has(failure)),
      renamedFiles,
    );
    return present.map((failure) => {
      const same = pairs.get(failure);
      const match = same ?? moved.get(nameOf(failure))?.shift();
      return { match, count: match?.count ?? 0, hasMoved: !same };
    });
  }
  const inLock = matches(known);
  const inBase = matches(atBase);
  const changes: FailureChanges = { fresh: [], mended: [], unrecorded: 0, moved: 0 };
  const standing = new Set<LockedFailure | undefined>();
  for (const [index, failure] of present.entries()) {
    const { match, count = 0, hasMoved } = inLock[index] ?? {};
    if (count > 0 && failure.count >= count) standing.add(match);
    if (failure.count > Math.max(count, inBase[index]?.count ?? 0)) changes.fresh.push(failure);
    else if (failure.count > count) changes.unrecorded++;
    else if (hasMoved) changes.moved++;
  }
  // A lock that does not know its failures is not behind on them.
  if (locked?.unknownFailures) return { ...changes, unrecorded: 0, moved: 0 };
  return { ...changes, mended: known.filter((failure) => !standing.has(failure)) };
}

/** How a recorded reason names a failure: by its mark, which is short and gives away no hidden name. */
export const tokenOf = (failure: LockedFailure): string =>
  markOfFailure(failure) + (failure.count > 1 ? `*${failure.count}` : '');

/** Returns a function that says whether these tokens name a failure, with at least its count. */
export function excusedBy(tokens: string[]): (token: string) => boolean {
  const counts = new Map<string, number>();
  const read = (token: string) => ({ mark: token.slice(0, 4), count: Number(token.slice(5) || 1) });
  for (const { mark, count } of tokens.map(read)) counts.set(mark, Math.max(count, counts.get(mark) ?? 0));
  return (token) => read(token).count <= (counts.get(read(token).mark) ?? 0);
}
