import type { BaselineEntry } from '../../model/baseline.ts';
import { broke, type CheckResult, held } from '../../model/check.ts';
import type { Assessed } from '../assess.ts';
import { OUTCOME_RANK, STATUS_RANK } from '../ranks.ts';
import { lacksLess, lockedForm } from '../baseline/check-states.ts';
import { isAsLocked, pairChecks } from '../compare/pairing.ts';

/** What has got better than its entries say, if anything has. The `heirs` of checks that passed are no gain. */
export function improvementOf(item: Assessed, entries: BaselineEntry[], heirs: CheckResult[] = []): string | undefined {
  if (isAsLocked(item, entries)) return undefined;
  const { requirement, checks, clauses, own } = item;
  const { kept, added } = pairChecks(entries, checks, false);
  const [entry] = entries;
  const status = entry?.status ?? 'gap';
  if (status === 'excluded') return 'It applies again.';
  // A failing check that is now blocked raises the status, though nothing has been mended.
  const masked = kept.some(([before, now]) => now.outcome === 'blocked' && broke(before.outcome));
  if (!masked && STATUS_RANK[own.status] > STATUS_RANK[status]) return `It went from ${status} to ${own.status}.`;
  const holding = added.find((check) => held(check.outcome) && !heirs.includes(check));
  if (holding) return `The new check "${holding.name}" holds.`;
  for (const [before, now] of kept.filter(([, { outcome }]) => outcome !== 'blocked')) {
    if (OUTCOME_RANK[now.outcome] > OUTCOME_RANK[before.outcome]) {
      return `"${now.name}" went from ${before.outcome} to ${now.outcome}.`;
    }
    if (lacksLess(before, lockedForm(now))) return `"${now.name}" lacks less than it did.`;
  }
  if (entry?.status !== 'partial' || !entry.proven || entry.hash !== requirement.hash) return undefined;
  const known = entry.proven.map(({ clause }) => clause);
  const gained = clauses.find(({ text, state }) => state === 'proven' && !known.includes(text));
  return gained && `"${gained.text}" is now proven.`;
}
