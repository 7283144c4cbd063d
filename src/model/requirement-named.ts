import { problem, Refusal } from './diagnostic.ts';
import type { Requirement } from './requirement.ts';
import { didYouMean } from './nearest.ts';

/** The requirement that a user means by an ID, present or former. */
export function requirementNamed<T extends Pick<Requirement, 'id' | 'was'>>(given: string, requirements: T[]): T {
  const wanted = given.normalize('NFC');
  const found = requirements.find(({ id }) => id === wanted) ?? requirements.find(({ was }) => was.includes(wanted));
  if (found) return found;
  const ids = requirements.map(({ id }) => id);
  const hint = didYouMean(wanted, ids, 'Run `upheld list` to see the IDs.');
  throw new Refusal(problem('unknown-id', `No requirement has the ID "${given}".`, hint));
}
