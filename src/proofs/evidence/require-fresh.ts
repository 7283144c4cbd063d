import type { HelperContext } from './helper-context.ts';

export interface Freshness {
  /** When the evidence says that it was made: an ISO 8601 date or time. Without a zone it is taken as UTC. */
  madeAt?: unknown;
  maxAgeDays?: number;
  /** The commit that the evidence says it was made for: a full hash, or seven digits or more of it. */
  commit?: unknown;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

function isRecent(madeAt: unknown, maxAgeDays: number): boolean {
  const text = madeAt instanceof Date ? madeAt.toJSON() : madeAt;
  const [, date, time = '00:00', zone] = ISO_TIME.exec(typeof text === 'string' ? text.trim() : '') ?? [];
  const age = Date.now() - Date.parse(`${date}T${time.replace(',', '.')}${zone?.replace(/^.\d\d$/, '$&:00') ?? 'Z'}`);
  // A time in the future would stay fresh for ever. Clocks differ a little, and unnamed zones by up to 14 hours.
  return age >= -(zone ? 5 : 14 * 60) * MINUTE && age <= maxAgeDays * DAY;
}

function isCommit(stated: unknown, actual: string | null): boolean {
  const hash = typeof stated === 'string' ? stated.trim().toLowerCase() : '';
  return hash.length >= 7 && actual?.startsWith(hash) === true;
}

/**
 * Records `what` as missing if it is too old, or was made for another commit, or does not say.
 * Returns whether it is fresh. If it is not, what the check or its current subject asserts afterwards proves nothing.
 */
export function requireFresh(
  t: Pick<HelperContext, 'expect' | 'missing' | 'commit'>,
  what: string,
  freshness: Freshness,
): boolean {
  const { madeAt, maxAgeDays = NaN, commit, ...unknown } = freshness;
  const byAge = 'madeAt' in freshness || 'maxAgeDays' in freshness;
  if (Object.keys(unknown).length > 0 || (byAge ? !(maxAgeDays > 0) : !('commit' in freshness))) {
    throw new TypeError('requireFresh() takes { madeAt, maxAgeDays }, { commit }, or all three.');
  }
  // The wording goes into the baseline, so it holds nothing that changes from run to run.
  const demands = new Map<string, boolean>();
  if (byAge) {
    const period = maxAgeDays === 1 ? 'day' : `${maxAgeDays} days`;
    demands.set(`${what} with an ISO date in the last ${period}`, isRecent(madeAt, maxAgeDays));
  }
  if ('commit' in freshness) demands.set(`${what} made for the commit under test`, isCommit(commit, t.commit));

  const fresh = [...demands.values()].every(Boolean);
  for (const [demand, met] of demands) {
    if (fresh) t.expect(met, demand).toBe(true);
    else if (!met) t.missing(demand, { stale: true });
  }
  return fresh;
}
