import type { Outcome } from '../../model/check.ts';

export const OUTCOME_RANK: Record<Outcome, number> = { pass: 3, partial: 2, missing: 1, blocked: 1, fail: 0, error: 0 };
export const STATUS_RANK = { pass: 2, partial: 1, gap: 0, excluded: 0, removed: -1 };
