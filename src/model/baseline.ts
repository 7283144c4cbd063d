import type { Outcome } from './check.ts';
import type { Status } from './report.ts';

export const LOCK_FILE = 'upheld.lock';

export interface BaselineCheck {
  name: string;
  outcome: Outcome;
  file: string;
  missing: string[];
  /** Without one it stands for every target. */
  target?: string;
  /** It is a rule of `signOffs`, which nothing replaces. */
  signOff?: true;
  /** It was blocked, and an assertion failed too. */
  failed?: true;
}

/** `noted` is a reason for a change that the gate did not object to. */
export const VERSION_1_RULES = [
  'regressed',
  'check-removed',
  'new-failure',
  'stale',
  'uncovered',
  'known-gap',
  'removed',
  'noted',
] as const;
export const TRANSITION_RULES = [
  ...VERSION_1_RULES,
  'check-softened',
  'blocked-failure',
  'unlinked',
  'excluded',
] as const;

export type LockedStatus = Status | 'excluded';

/** A step down that the gate refuses unless it is accepted or waived. */
export interface Transition {
  rule: (typeof TRANSITION_RULES)[number];
  check?: string;
  target?: string;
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
  status: LockedStatus | 'removed';
  hash: string;
  /** The entry is of lock version 1, so `hash` is of the flat text. */
  flat?: true;
  /** What the same text was hashed to by version 1. */
  formerHash?: string;
  permalinkFolder?: string;
  /** Kept with the child for the same reason, so a parent's children and its status with them follow from these. */
  refines?: string[];
  /** It has no clause or known gap, so where it has no check either it passes when its children do. */
  restsOnChildren?: true;
  /** `status` is the worst of these. */
  targets?: Record<string, LockedStatus>;
  /** Listed only where it does not pass. */
  proven?: { clause: string; target?: string }[];
  was: string[];
  checks: BaselineCheck[];
  /** Oldest first. */
  accepted: Acceptance[];
}

export type Baseline = Map<string, BaselineEntry>;

export const isVersion1 = (baseline?: Baseline): boolean => !!baseline?.values().next().value?.flat;
