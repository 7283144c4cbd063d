import type { BoundResult, CheckResult } from './check.ts';
import type { Place } from './diagnostic.ts';
import type { Exclusion } from './report.ts';

/** How one check proves its requirements, on one side of a change. */
export interface Proof extends Pick<BoundResult, 'requirements' | 'name' | 'file' | 'line' | 'target'> {
  /** Of all its parts. Layout, comments, its name, its IDs and its file's name leave it alone. */
  fingerprint: string;
  /** As written. A part that is not the check's own call may serve other checks too. */
  parts: { file: string; own: boolean; text: string; fingerprint: string }[];
}

/** A proof of the working tree that the base lacks. */
export interface FreshProof extends Proof {
  /** It carries on what a proof of the base asked for, as after a split or a new name. */
  continues?: true;
  /** Only its name or its IDs have changed. */
  isRenamed?: true;
  /** It asks for something that no proof of the base did. */
  asksMore?: true;
}

/** Evidence that the base's proof rejects, and that the checks which follow it accept. */
export interface CounterExample {
  /** Such as "when `tls.min` is 1.1 in tls.json". Absent for the working tree as it is. */
  when?: string;
  /** What the base's proof fails or lacks there. */
  fails: string[];
  lacks: string[];
  /** Whether the checks that follow it pass there. They may have other failures, or assert nothing. */
  passes?: boolean;
  /** Set when only the checks of these requirements accept it. */
  only?: string[];
}

/** A proof of the base, run against the working tree. */
export interface ReplayedProof extends Proof {
  /** Only its name or its IDs have changed, so it was not run. */
  isRenamed?: true;
  /** Absent, or `blocked`, where it could not be run. */
  replay?: Pick<CheckResult, 'outcome' | 'blocked' | 'error'>;
  counterExample?: CounterExample;
  /** What it asked for that its successors don't, where trials could not show that this is harmless. */
  lost?: string[];
  /** Set when the trials reached their budget. */
  cutShort?: { tried: number };
}

/** What a check examines at the base and now, where the change touched its evidence. */
export interface Reexamination extends Pick<BoundResult, 'requirements' | 'name' | 'file' | 'line' | 'target'> {
  /** Each thing that it no longer examines. `what` names it in the lock. */
  losses: { what: string; message: string; file: string; line?: number }[];
  /** Set when it examines fewer than it did. */
  fewer?: { noun: string; before: number; now: number };
  passedAtBase: boolean;
}

/** A changed file that passing checks rest on. */
export interface ChangedEvidence {
  file: string;
  how: 'reads' | 'imports' | 'tests';
  requirements: string[];
}

/** Only the proofs that the other side does not have under the same name, or that behave otherwise there. */
export interface ChangedProofs {
  before: ReplayedProof[];
  now: FreshProof[];
}

/** All that running the base's checks and evidence has shown. */
export interface Replayed extends ChangedProofs {
  reexamined: Reexamination[];
  changedEvidence: ChangedEvidence[];
  /** Failing checks, run to their end on the base's evidence. No failure of such a run is a regression. */
  baseRuns: BoundResult[];
  rules?: BaseRules | undefined;
  fewerCases: FewerCases[];
  /** The files that known failures name, and that are not there any more. */
  vanishedFiles: string[];
}

/** A failed test case that names no requirement. */
export interface UnboundTest extends Place {
  name: string;
  /** False where its entry of `tests` says `unboundFailures: warn`. */
  fails: boolean;
}

/** What the base's config says of this tree, where the change edited it. */
export interface BaseRules {
  /** The config file on each side, with its secrets hidden. */
  texts: { before: string; now: string };
  /** Set when `tests` has changed: the results of the reports that the base's config names. */
  tests?: BoundResult[] | undefined;
  /** The failed tests of those reports that name no requirement. */
  unbound?: UnboundTest[] | undefined;
  /** For each target that is another project: its report, as the base's settings take it. */
  reported?: Map<string, ReportedResults> | undefined;
}

/** A name that fewer cases of a test report have than at the base. */
export interface FewerCases extends Pick<BoundResult, 'requirements' | 'name' | 'target'> {
  before: number;
  now: number;
}

/** A package from which a check is declared or asserts. Git does not have its files, so the lock holds its digest. */
export interface ProofPackage {
  name: string;
  digest: string;
  /** The requirements that rest on it. Absent when a lock lists it, and no check of this run used it. */
  ids?: string[];
}

/** What another project's report says of each requirement, by its ID here. */
export interface ReportedResults {
  checks: Map<string, CheckResult>;
  excluded: Map<string, Exclusion>;
}
