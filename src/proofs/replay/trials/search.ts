import { isUtf8 } from 'node:buffer';
import { contentOf } from '../runs/file-changes.ts';
import { filesReadIn } from '../runs/reach.ts';
import type { Contest } from './contest.ts';
import { lineTrials, wholeTextTrials } from './text-trials.ts';
import type { Trial } from './trial.ts';
import { type ContestLiterals, tryValues } from './value-trials.ts';

/** Of many files that a pattern finds, so many are taken away one by one. */
const MOST_REMOVED = 5;

function controlsOf({ old }: Contest): Trial[] {
  return (old.check.options.rejects ?? []).map((swaps) => {
    const swapped = Object.entries(swaps).map(([good, bad]) => `${bad} in place of ${good}`);
    // The successors get the base's control too, and it may be gone from the working tree.
    const files = Object.entries(old.view?.files ?? {}).filter(([file]) =>
      Object.values(swaps).some((bad) => bad.replace(/^\.\//, '') === file),
    );
    return {
      swaps,
      ...(files.length > 0 && { files: Object.fromEntries(files) }),
      when: `with ${swapped.join(' and ')}`,
    };
  });
}

function removalsOf(files: string[]): Trial[] {
  const without = (some: string[], when: string) => ({
    files: Object.fromEntries(some.map((file) => [file, null])),
    when,
  });
  return [
    ...files.slice(0, MOST_REMOVED).map((file) => without([file], `when ${file} is absent`)),
    ...(files.length > 1 ? [without(files, 'when none of its evidence is there')] : []),
  ];
}

/** Something at a path that the old proof saw to be free, or that a pattern of its own would find. */
function arrivalsOf({ old }: Contest): Trial[] {
  const { sought, globs } = old.usual.survey;
  const paths = [
    ...Object.keys(sought).filter((file) => !sought[file]),
    ...globs.filter(({ matches }) => matches === 0).flatMap(({ pattern }) => samplePathsOf(pattern)),
  ];
  return paths.map((file) => ({ files: { [file]: '' }, when: `when there is a file ${file}` }));
}

/** Made-up paths that a pattern matches, one for each of its alternatives. */
export function samplePathsOf(pattern: string): string[] {
  const [group, inside = ''] = /\{([^{}]*)\}/.exec(pattern) ?? [];
  if (group) return inside.split(',').flatMap((choice) => samplePathsOf(pattern.replace(group, () => choice)));
  const sample = pattern
    .replace(/\*\*\//g, 'some/folder/')
    .replace(/\*+/g, 'other')
    .replaceAll('?', 'x');
  return /[[(!]/.test(sample) ? [] : [sample];
}

/** Looks for evidence that the old proof rejects and its successors accept. The likeliest trials come first. */
export async function search(
  contest: Contest,
  root: string,
  literals: ContestLiterals,
  isProof: (file: string) => boolean,
) {
  const { old, successors, moves } = contest;
  const { survey } = old.usual;
  const moved = (file: string) => moves.get(file) ?? file;
  // A change to a parsed value reaches a successor only if that parses the file the same way, or does not read it.
  const isComparable = (file: string) =>
    !isProof(file) &&
    file in survey.values &&
    successors.every(({ usual: { survey: theirs } }) => {
      const digest = theirs.values[moved(file)];
      if (digest === undefined) return !(moved(file) in theirs.files) && !theirs.namedFiles.includes(moved(file));
      return digest === survey.values[file] || moves.has(file);
    });
  const evidence = [...new Set([...filesReadIn(survey), ...survey.namedFiles])].filter((file) => !isProof(file));

  await contest.holdAll(controlsOf(contest));
  if (Object.keys(survey.values).some(isComparable)) await tryValues(contest, literals, isComparable);
  await contest.holdAll([...removalsOf(evidence), ...arrivalsOf(contest)]);
  for (const trialsOf of [wholeTextTrials, lineTrials]) {
    for (const file of evidence.filter((one) => !isComparable(one))) {
      const content = contest.isOver ? undefined : contentOf(root, moved(file));
      if (content && isUtf8(content)) await contest.holdAll(trialsOf(file, content.toString(), literals));
    }
  }
}
