import { groupBy } from '../../../model/group-by.ts';
import type { Reexamination } from '../../../model/proof.ts';
import type { ExpectCall, Survey } from '../../../model/survey.ts';
import { hasEntry } from '../../../platform/project-files.ts';
import { filesReadIn, globsMatcher } from '../runs/reach.ts';
import type { Surveyed } from '../runs/side-runner.ts';
import type { Mentions } from './mentions.ts';

type Loss = Reexamination['losses'][number];

/** Taking a bad value out is how a failure is mended, and leaves its assertion nothing to see. */
const isMended = (calls: ExpectCall[], mentions: Mentions) =>
  calls.every(({ sawValue, held, failedOn }) => sawValue && !held && !failedOn.some(mentions.hasValue));

/** Each `expect` that ran on the base's evidence, and now never runs or sees only `undefined`. */
export function idleAssertions(before: Survey, now: Survey, mentions: Mentions): Loss[] {
  const present = groupBy(now.calls, ({ id }) => id);
  return [...groupBy(before.calls, ({ id }) => id)].flatMap(([id, calls]): Loss[] => {
    const { file, line } = calls[0] as ExpectCall;
    const loss = (state: string) => [
      { what: `${file}:${line}`, message: `The \`expect\` at ${file}:${line} ${state}`, file, line },
    ];
    const uses = present.get(id);
    if (!uses) return isMended(calls, mentions) ? [] : loss('ran at the base, and now never runs');
    const blind = calls.filter(
      ({ caller, sawValue }) => sawValue && uses.some((use) => use.caller === caller && !use.sawValue),
    );
    return blind.length === 0 || isMended(blind, mentions)
      ? []
      : loss('saw a value at the base, and now sees only undefined');
  });
}

/** Each file that was read at the base, is still there or has `newNames`, and that no present check reads. */
export function unreadFiles(before: Survey, present: Survey[], root: string, newNames: Map<string, string[]>): Loss[] {
  const had = filesReadIn(before);
  const read = new Set(present.flatMap(filesReadIn));
  const isFound = globsMatcher(present.flatMap(({ globs }) => globs));
  return had.flatMap((file): Loss[] => {
    const names = newNames.get(file) ?? [];
    if (read.has(file) || names.some((name) => read.has(name))) return [];
    const [name] = names;
    if (name) return [{ what: file, message: `${file} is now ${name}, which it does not read`, file: name }];
    // A check may read only the latest of the files that it finds.
    if (!hasEntry(root, file) || (isFound(file) && read.size >= had.length)) return [];
    return [{ what: file, message: `${file} is still there, but it no longer reads that`, file }];
  });
}

/** Each subject that failed at the base and is still in the evidence, where fewer subjects are examined now. */
export function skippedSubjects(
  before: Surveyed,
  present: Survey[],
  mentions: Mentions,
  check: Pick<Loss, 'file' | 'line'>,
): Loss[] {
  const examined = new Set(present.flatMap(({ subjects }) => subjects));
  if (examined.size >= new Set(before.survey.subjects).size) return [];
  return (before.observation.subjects?.short ?? [])
    .filter(({ name, outcome }) => outcome === 'fail' && !examined.has(name) && mentions.hasSubject(name))
    .map(({ name }) => ({
      ...check,
      what: name,
      // The name comes last, since words after one such as `ENV TOKEN` would be hidden as its value.
      message: `It passes over a subject that failed at the base and is still there: ${name}`,
    }));
}

/** The plainest measure in which a check examines less than it did. */
export function fewerOf(before: Surveyed, now: Surveyed): Reexamination['fewer'] {
  const assertions = ({ survey }: Surveyed) => survey.demands.reduce((sum, one) => sum + (one.call ? one.count : 0), 0);
  const { noun } = before.observation.subjects ?? {};
  const measures: [string, (run: Surveyed) => number][] = noun
    ? [[noun, ({ observation }) => observation.subjects?.total ?? 0]]
    : [
        ['file', ({ survey }) => filesReadIn(survey).length],
        ['value', assertions],
      ];
  return measures
    .map(([name, count]) => ({ noun: name, before: count(before), now: count(now) }))
    .find((counts) => counts.now < counts.before);
}
