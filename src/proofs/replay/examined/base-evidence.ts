import type { ChangedFiles } from '../runs/file-changes.ts';
import { reachOf } from '../runs/reach.ts';
import { type Runnable, survey, type Surveyed } from '../runs/side-runner.ts';

const MOST_ROUNDS = 8;

export interface AtBase {
  /** The check, set up to read the base's evidence. */
  runnable: Runnable;
  run: Surveyed;
  /** The changed files that it reads or searches for, as the base has them. */
  files: Record<string, string | null>;
}

/**
 * Runs a check on the base's evidence. `now` is its run on the working tree, which tells the first files to put back.
 * Those may lead it to others. Undefined if it comes near no changed file.
 */
export async function runAtBase(given: Runnable, now: Surveyed, candidates: string[], changes: ChangedFiles) {
  let found: AtBase | undefined;
  let files: AtBase['files'] = {};
  const asked = new Set<string>();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const reaches = reachOf((found?.run ?? now).survey);
    const further = candidates.filter((file) => !asked.has(file) && reaches(file));
    if (further.length === 0) break;
    for (const file of further) asked.add(file);
    files = { ...files, ...(await changes.atBase(further)) };
    // The base has moved evidence under its old name already.
    const runnable = { ...given, view: { files: { ...files, ...given.view?.files } } };
    found = { runnable, run: await survey(runnable), files };
  }
  return found;
}
