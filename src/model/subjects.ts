import type { Subjects } from './check.ts';
import { grouped } from './grouped.ts';
import { plural } from './plural.ts';

/** "14 of 16 containers", or "0 containers". */
export function describeSubjects({ noun, held, total }: Subjects): string {
  const all = `${grouped(total)} ${total === 1 ? noun : plural(noun)}`;
  return total === 0 ? all : `${grouped(held)} of ${all}`;
}

const shareHeld = ({ held, total }: Pick<Subjects, 'held' | 'total'>): number => (total > 0 ? held / total : 1);

/** Of the checks that examined subjects, the subjects of the one that found the smallest share to hold. */
export const leastHeld = (checks: { subjects?: Subjects | undefined }[]): Subjects | undefined =>
  checks.flatMap(({ subjects }) => subjects ?? []).sort((a, b) => shareHeld(a) - shareHeld(b))[0];
