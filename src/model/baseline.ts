import type { Failure, Outcome } from './check.ts';
import type { Status } from './report.ts';
import type { Requirement } from './requirement.ts';

export const LOCK_FILE = 'upheld.lock';
export const LOCK_VERSION = 3;

export type LockedFailure = Omit<Failure, 'state' | 'at'>;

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
  failures?: LockedFailure[];
  /** It failed, and the lock or report that says so does not list how. */
  unknownFailures?: true;
}

/** `noted` is a reason for a change that the gate did not object to. */
export const TRANSITION_RULES = [
  'regressed',
  'check-removed',
  'new-failure',
  'stale',
  'uncovered',
  'known-gap',
  'removed',
  'noted',
  'check-softened',
  'blocked-failure',
  'unlinked',
  'excluded',
  'rules-eased',
  'examines-less',
  'guard-eased',
  'proof-updated',
  'unbound-failure',
] as const;

export type LockedStatus = Status | 'excluded';

/** A step down that the gate refuses unless it is accepted or waived. */
export interface Transition {
  rule: (typeof TRANSITION_RULES)[number];
  check?: string;
  target?: string;
  from: string;
  to: string;
  /** The new failures that it is about, each as a short token. */
  excuses?: string[];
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
  /** An earlier hash of the same text. Old citations and old reasons carry it. */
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

/** What a lock holds beside its entries, in the stanza `config`. */
export interface ConfigStanza {
  /** The reasons that belong to no requirement. */
  configRecords?: Acceptance[];
  /** The digest of each package that holds proof. */
  packages?: Record<string, string>;
}

/** What an entry keeps of a requirement's place in its family. */
export function kinship(
  { refines, clauses, gap, blanks }: Requirement,
  isUncheckedParent: boolean,
): Partial<BaselineEntry> {
  return {
    ...(refines.length > 0 && { refines: [...new Set(refines)] }),
    ...(isUncheckedParent && clauses.length === 0 && gap === undefined && !blanks && { restsOnChildren: true }),
  };
}
