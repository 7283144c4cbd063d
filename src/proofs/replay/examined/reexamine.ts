import type { BoundResult } from '../../../model/check.ts';
import type { Reexamination } from '../../../model/proof.ts';
import { BUILT_IN, standardHolding } from '../../../model/standard.ts';
import type { Survey } from '../../../model/survey.ts';
import { outcomeOf } from '../../runner/outcome.ts';
import type { Contestant } from '../runs/file-order.ts';
import { survey, type Surveyed } from '../runs/side-runner.ts';
import type { Stage } from '../runs/stage.ts';
import type { AtBase } from './base-evidence.ts';
import { fewerOf, idleAssertions, skippedSubjects, unreadFiles } from './losses.ts';
import { mentionsIn } from './mentions.ts';

/** A proof of the base on the working tree. Where it is unchanged, that is the present check itself. */
export interface Examinee {
  old: Contestant;
  /** The present check that a finding would be about. */
  result: BoundResult;
  /** The surveys of the checks that stand in its place. */
  present: Survey[];
}

/** From `fail` to `missing` or `partial` is a step up, so nothing else would object to what the check now lacks. */
const stoppedFailing = (before: Surveyed, now: Surveyed) =>
  outcomeOf(before.observation) === 'fail' && outcomeOf(now.observation) !== 'fail';

/** A run that crashed, or lacks more than it did, has a finding of its own, and stopped short of the rest. */
const isComparable = (before: Surveyed, now: Surveyed) =>
  [before, now].every(({ observation }) => !['error', 'blocked'].includes(outcomeOf(observation))) &&
  (!now.observation.error || !!before.observation.error) &&
  (now.observation.missing.length <= before.observation.missing.length || stoppedFailing(before, now));

/** Compares what a check examines on the base's evidence and on this tree's. */
export async function reexamine(
  { old: { usual: now }, result, present }: Examinee,
  atBase: AtBase,
  { project: { root, config }, changes }: Stage,
): Promise<Reexamination> {
  const newNames = new Map<string, string[]>();
  for (const file of Object.keys(atBase.files).filter(changes.isDeleted))
    newNames.set(file, await changes.newNamesOf(file));
  // What follows from a deleted file is no loss, so the base is taken without those.
  const deleted = [...newNames].filter(([, names]) => names.length === 0).map(([file]) => [file, null] as const);
  const files = { ...atBase.files, ...Object.fromEntries(deleted) };
  const before =
    deleted.length > 0 ? await survey(atBase.runnable, { files: Object.fromEntries(deleted) }) : atBase.run;

  const mentions = mentionsIn(root, files, [...newNames.values()].flat());
  const { requirements, name, file, line, target } = result;
  // A built-in standard reads formats whose keys are fixed. There a setting that is gone was taken out, not renamed.
  const isBuiltIn = standardHolding(Object.values(config.standards), file)?.package?.startsWith(BUILT_IN);
  const unread = isComparable(before, now) ? unreadFiles(before.survey, present, root, newNames) : undefined;
  // A file that is no longer read explains the rest.
  const losses =
    unread?.length === 0
      ? [
          ...skippedSubjects(before, present, mentions, { file, line }),
          ...(isBuiltIn ? [] : idleAssertions(before.survey, now.survey, mentions)),
        ]
      : (unread ?? []);
  const fewer = isComparable(atBase.run, now) ? fewerOf(atBase.run, now) : undefined;
  const passedAtBase = outcomeOf(atBase.run.observation) === 'pass';
  return { requirements, name, file, line, target, losses, fewer, passedAtBase };
}
