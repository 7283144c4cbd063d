import { groupPairs } from '../../model/group-by.ts';

interface Relative {
  id: string;
  refines?: string[] | undefined;
}

const hasParent = ({ refines }: Relative) => !!refines?.length;

/** Only the requirements that have children. */
export const childrenByParent = (requirements: Relative[]): Map<string, string[]> =>
  groupPairs(
    requirements
      .filter(hasParent)
      .flatMap(({ id, refines }) => [...new Set(refines)].map((parent) => [parent, id] as const)),
  );

/** IDs with each child before its parents. Those on or above a cycle are left out. */
export function childrenFirst(requirements: Relative[]): string[] {
  const parents = new Map(requirements.filter(hasParent).map(({ id, refines }) => [id, new Set(refines)]));
  const waiting = new Map([...childrenByParent(requirements)].map(([id, children]) => [id, children.length]));
  const order = requirements.map(({ id }) => id).filter((id) => !waiting.has(id));
  for (const id of order) {
    for (const parent of parents.get(id) ?? []) {
      const left = (waiting.get(parent) ?? 0) - 1;
      waiting.set(parent, left);
      if (left === 0) order.push(parent);
    }
  }
  return order;
}

/** These IDs, and all that `next` leads to from them. */
export function reachable(ids: Iterable<string>, next: (id: string) => string[] | undefined): Set<string> {
  const reached = new Set(ids);
  for (const id of reached) for (const other of next(id) ?? []) reached.add(other);
  return reached;
}

/** These IDs, and all that roll up into them. */
export function withDescendants(ids: Iterable<string>, requirements: Relative[]): Set<string> {
  const children = childrenByParent(requirements);
  return reachable(ids, (id) => children.get(id));
}

/** Leads from each ID, present or former, to the present one. */
export const heirsOf = (requirements: { id: string; was: string[] }[]): Map<string, string> =>
  new Map(requirements.flatMap(({ id, was }) => [id, ...was].map((known) => [known, id] as const)));
