/** Parts `runtime.state#2` into an ID and the name of its second clause, `#2`. No ID holds that sign. */
export function splitClause(name: string): { id: string; clause?: string } {
  const [, id, clause] = /^(.+)(#\d+)$/.exec(name) ?? [];
  return id && clause ? { id, clause } : { id: name };
}

/** The number, counted from 1, of the clause that an item of `covers` such as `#2` names. A quote has none. */
export const clauseNumber = (covered: string): number | undefined =>
  /^#\d+$/.test(covered) ? Number(covered.slice(1)) : undefined;
