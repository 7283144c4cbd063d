import { didYouMean } from '../../model/nearest.ts';
import type { Board, RequirementEntry } from './entries.ts';

/** Finds a requirement by its ID, present or former. An invalid run knows none, and fails the build by itself. */
export function createLookUp({ entries, isInvalid }: Board): (id: unknown) => RequirementEntry | undefined {
  const former = entries.flatMap((entry) => entry.was.map((id) => [id, entry] as const));
  const byId = new Map([...former, ...entries.map((entry) => [entry.id, entry] as const)]);
  return (id) => {
    if (typeof id !== 'string') throw new Error('An Upheld component needs the ID of a requirement, as in id="a.b".');
    const found = byId.get(id.normalize('NFC'));
    if (found || isInvalid) return found;
    const ids = entries.map((entry) => entry.id);
    throw new Error(`No requirement has the ID "${id}". ${didYouMean(id, ids, 'Run `upheld list` to see the IDs.')}`);
  };
}
