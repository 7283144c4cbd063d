import type { CheckFile, CheckResult } from './check.ts';
import type { Waiver } from './config.ts';
import type { Diagnostic, Place } from './diagnostic.ts';
import type { CodeTag, Requirement } from './requirement.ts';
import type { SandboxInfo } from './sandbox.ts';

export const STATUSES = ['pass', 'partial', 'gap'] as const;
export type Status = (typeof STATUSES)[number];
export type Summary = Record<Status, number>;

/** Worst first. */
export const REASON_KINDS = [
  'failed',
  'error',
  'stale',
  'blocked',
  'missing',
  'uncovered',
  'child',
  'known-gap',
  'unchecked',
] as const;

export interface Reason {
  kind: (typeof REASON_KINDS)[number];
  message: string;
}

export interface Clause {
  text: string;
  state: 'proven' | 'failing' | 'unproven';
}

export interface JudgedWaiver extends Waiver {
  /** Only an `active` waiver lifts anything. An `unneeded` one is valid, with nothing to lift. */
  state: 'active' | 'unneeded' | 'expired' | 'unauthorised';
}

export interface JudgedRequirement extends Omit<Requirement, 'clauses'> {
  status: Status;
  /** Worst first; empty only for pass. */
  reasons: Reason[];
  /** Set when a check of its own or of a descendant failed or errored. */
  failing?: true;
  clauses: Clause[];
  checks: CheckResult[];
  children: string[];
  waivers: JudgedWaiver[];
  codeTags: Omit<CodeTag, 'requirement'>[];
}

export interface Blocker {
  id: string;
  status: Status;
  reason: string;
  owner?: string;
  action?: string;
  waived: boolean;
}

export interface JudgedDecision {
  id: string;
  title: string;
  verdict: 'go' | 'go-with-waivers' | 'no-go' | 'waiting';
  atLeast: 'pass' | 'partial';
  enforce: boolean;
  /** The IDs that its patterns match. */
  requirements: string[];
  blockers: Blocker[];
}

export interface DiffPart {
  kind: 'same' | 'added' | 'removed';
  text: string;
}

/** In the order that a reviewer should read them. */
export const CHANGE_KINDS = [
  'waiver-added',
  'regressed',
  'weakened',
  'removed',
  'check-edited',
  'reworded',
  'renamed',
  'added',
  'improved',
] as const;

export interface Change {
  id: string;
  kind: (typeof CHANGE_KINDS)[number];
  message: string;
  diff?: DiffPart[];
  /** Why it was accepted or waived. */
  reason?: string;
}

/** Something that fails the gate unless it is lifted. */
export interface Finding extends Place {
  rule:
    | 'regressed'
    | 'check-removed'
    | 'new-failure'
    | 'stale'
    | 'uncovered'
    | 'known-gap'
    | 'removed'
    | 'decision'
    | 'check-file'
    | 'baseline-behind';
  /** A requirement's ID, or a decision's for the rule `decision`. */
  id?: string;
  check?: string;
  message: string;
  lifted?: { by: 'waiver' | 'accepted'; reason: string };
  /** It would vanish if each blocked check had its baseline outcome. */
  environmental?: true;
}

export interface Gate {
  /** `invalid`: bad usage, config or spec. `not-judged`: a shard, which does not gate. */
  verdict: 'holds' | 'fails' | 'cannot-tell' | 'invalid' | 'not-judged';
  exitCode: 0 | 1 | 2 | 3;
  findings: Finding[];
}

/** A requirement that the baseline remembers, but the specs no longer hold. */
export interface RemovedRequirement {
  id: string;
  was: string[];
  /** Both are absent until the removal is accepted. */
  date?: string;
  reason?: string;
}

export interface Run {
  /** Upheld's version. */
  upheld: string;
  /** Null outside a git repository. */
  commit: string | null;
  dirty: boolean;
  startedAt: string;
  /** Absent when no check was started. */
  sandbox?: SandboxInfo;
  base?: { ref: string; commit: string };
  /** Set for a filtered run and for a shard. */
  partial?: true;
  filters?: string[];
  shard?: { index: number; of: number };
}

export interface Report {
  version: 1;
  run: Run;
  summary: Summary;
  gate: Gate;
  requirements: JudgedRequirement[];
  removed: RemovedRequirement[];
  decisions: JudgedDecision[];
  changes: Change[];
  checkFiles: CheckFile[];
  diagnostics: Diagnostic[];
}

/** Sorts worst first: failures, other gaps, partials, passes; within each, by the worst reason. */
export function bySeverity(a: JudgedRequirement, b: JudgedRequirement): number {
  const rank = ({ failing, status }: JudgedRequirement) => (failing ? -1 : 2 - STATUSES.indexOf(status));
  const reason = ({ reasons: [worst] }: JudgedRequirement) => (worst ? REASON_KINDS.indexOf(worst.kind) : 0);
  return rank(a) - rank(b) || reason(a) - reason(b);
}

export function summarise(requirements: { status: Status }[]): Summary {
  const summary = { pass: 0, partial: 0, gap: 0 };
  for (const { status } of requirements) summary[status]++;
  return summary;
}
