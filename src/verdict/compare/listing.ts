import { DIFFERENCE_KINDS, type ReleaseChange } from '../../model/difference.ts';
import type { Difference } from './difference.ts';

/**
 * The differences as a reviewer should read them. `reworded` already tells of a stale text, and `added` of a new
 * requirement's status. Of those that one edit made, the first carries the diff and names the others.
 */
export function listing(differences: Difference[]): ReleaseChange[] {
  const added = new Set(differences.filter(({ kind }) => kind === 'added').map(({ id }) => id));
  const isTold = ({ id, kind, step }: Difference) =>
    step?.rule === 'stale' || (added.has(id) && (kind === 'improved' || step?.rule === 'new-failure'));
  const firsts = new Map<string, ReleaseChange>();
  const listed = differences
    .filter((difference) => !isTold(difference))
    .map(({ step, gain, gainedBy, on, hashes, edit, ...change }): ReleaseChange => {
      if (!edit) return change;
      const first = firsts.get(change.kind + edit.key);
      if (first) {
        if (first.id !== change.id && first.also?.at(-1) !== change.id) (first.also ??= []).push(change.id);
        return { ...change, shownWith: first.id };
      }
      if (edit.diff) change.diff = edit.diff();
      firsts.set(change.kind + edit.key, change);
      return change;
    });
  return listed.sort((a, b) => DIFFERENCE_KINDS.indexOf(a.kind) - DIFFERENCE_KINDS.indexOf(b.kind));
}
