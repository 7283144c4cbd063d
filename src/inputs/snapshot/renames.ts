import type { Baseline } from '../../model/baseline.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Requirement } from '../../model/requirement.ts';

/** Finds the item with a hash, where only one has it. */
export function onlyOnes<Item extends { hash: string }>(items: Item[]): (hash: string) => Item | undefined {
  let groups: Map<string, Item[]> | undefined;
  return (wanted) => {
    const [only, other] = (groups ??= groupBy(items, ({ hash }) => hash)).get(wanted) ?? [];
    return other ? undefined : only;
  };
}

/**
 * A requirement whose ID a convention derives has no way to say `was`, so the lock says it: the same text under a
 * new ID is a rename, if no other requirement has that text on either side. The lock then keeps the former ID.
 */
export function withRenames(requirements: Requirement[], baseline: Baseline | undefined): Requirement[] {
  if (!baseline || requirements.every(({ marker }) => marker === undefined)) return requirements;
  const claimed = new Set(requirements.flatMap(({ id, was }) => [id, ...was]));
  const locked = [...baseline.values()].filter(({ status }) => status !== 'removed');
  const onlyLocked = onlyOnes(locked);
  const onlyPresent = onlyOnes(requirements);

  function formerIdsOf({ id, hash }: Requirement): string[] {
    const own = baseline?.get(id);
    if (own && own.status !== 'removed') return own.was;
    const former = onlyPresent(hash) && onlyLocked(hash);
    return former && !claimed.has(former.id) ? [...former.was, former.id] : [];
  }
  return requirements.map((requirement) => {
    if (requirement.marker === undefined) return requirement;
    const formerIds = formerIdsOf(requirement).filter((id) => !claimed.has(id));
    for (const id of formerIds) claimed.add(id);
    return formerIds.length === 0 ? requirement : { ...requirement, was: [...requirement.was, ...formerIds] };
  });
}
