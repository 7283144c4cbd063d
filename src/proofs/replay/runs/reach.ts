import path from 'node:path';
import type { CheckResult } from '../../../model/check.ts';
import type { Survey, SurveyedGlob } from '../../../model/survey.ts';
import { finderOf, searchedBy } from '../../evidence/stores/glob.ts';

/** A member of an archive stands for its archive. */
const onDisk = (file: string): string => file.split('!/')[0] as string;

const isInProject = (file: string) => !/^(<|\/|\.\.\/|[A-Za-z]:)/.test(file);

/** The project files that a run read. */
export const filesReadIn = ({ files }: Survey): string[] =>
  [...new Set(Object.keys(files).map(onDisk))].filter(isInProject);

export const filesReadBy = ({ receipts }: CheckResult): string[] =>
  receipts.flatMap((one) => (one.kind === 'read' ? onDisk(one.path) : []));

export function globsMatcher(globs: SurveyedGlob[]): (file: string) => boolean {
  const matchers = globs.map(finderOf);
  return (file) => matchers.some((matches) => matches(file));
}

/** Whether a run read a file, asked for it, or would have found it with a pattern. */
export function reachOf(survey: Survey): (file: string) => boolean {
  const named = new Set([...filesReadIn(survey), ...Object.keys(survey.sought), ...survey.namedFiles]);
  const isGlobbed = globsMatcher(survey.globs);
  return (file) => named.has(file) || isGlobbed(file);
}

/** The same by a result, which may have left out all but one file of each sort. */
export function reachOfResult({ receipts, omitted }: CheckResult): (file: string) => boolean {
  const named = new Set(
    receipts.flatMap((one) => (one.kind === 'read' || one.kind === 'exists' ? onDisk(one.path) : [])),
  );
  const sorts = new Set(omitted?.receipts ? [...named].map((file) => path.posix.extname(file)) : []);
  const isSearched = searchedBy(receipts);
  return (file) => named.has(file) || sorts.has(path.posix.extname(file)) || isSearched(file);
}
