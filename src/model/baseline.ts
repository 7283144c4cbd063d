import type { Outcome } from './check.ts';
import type { Status } from './report.ts';

export const LOCK_FILE = 'upheld.lock';

export interface BaselineCheck {
  name: string;
  outcome: Outcome;
  file: string;
  missing: string[];
}

export const TRANSITION_RULES = [
  'regressed',
  'check-removed',
  'new-failure',
  'stale',
  'uncovered',
  'known-gap',
  'removed',
] as const;

/** A step down that the gate refuses unless it is accepted or waived. */
export interface Transition {
  rule: (typeof TRANSITION_RULES)[number];
  check?: string;
  from: string;
  to: string;
}

export interface Acceptance extends Transition {
  date: string;
  reason: string;
}

export interface BaselineEntry {
  id: string;
  /** From the requirement's own checks: a roll-up would make branches that accept different children conflict. */
  status: Status | 'removed';
  hash: string;
  was: string[];
  checks: BaselineCheck[];
  /** Oldest first. */
  accepted: Acceptance[];
}

export type Baseline = Map<string, BaselineEntry>;
