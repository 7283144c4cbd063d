import { groupBy } from '../../model/group-by.ts';
import type { Side } from '../case/case.ts';
import type { Difference } from './difference.ts';

/** The demands in no requirement that the base lacks. One that has only moved is not new. */
export function unmarkedDifferences({ unmarked: before = [] }: Side, { unmarked: now = [] }: Side): Difference[] {
  const earlier = groupBy(before, ({ text }) => text);
  return [...groupBy(now, ({ text }) => text)].flatMap(([text, places]) => {
    const former = earlier.get(text) ?? [];
    const isOldFile = (file: string) => Number(former.some((place) => place.file === file));
    return places
      .toSorted((one, other) => isOldFile(other.file) - isOldFile(one.file))
      .slice(former.length)
      .map(({ file, line }): Difference => {
        const message = `Line ${line} has a new demand that lies in no requirement: ${text}`;
        return { id: file, kind: 'unmarked', message, on: [] };
      });
  });
}
