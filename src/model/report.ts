import type { Transition } from './baseline.ts';
import type { CheckFile, CheckResult, ProofFile } from './check.ts';
import type { Waiver } from './config.ts';
import type { Diagnostic, Place } from './diagnostic.ts';
import type { ReportFacts } from './project-report.ts';
import type { CodeTag, ListedRequirement } from './requirement.ts';
import type { SandboxInfo } from './sandbox.ts';

export const STATUSES = ['pass', 'partial', 'gap'] as const;
export type Status = (typeof STATUSES)[number];

/**
 * @asType integer
 * @minimum 0
 */
type Count = number;

export interface Counts {
  pass: Count;
  partial: Count;
  gap: Count;
  /** How many do not apply. They have no status. */
  excluded?: number;
  /** How many of the passes rest on sign-offs alone. */
  signed?: number;
}

export interface Summary extends Counts {
  targets?: Record<string, Counts>;
}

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
  state: 'active' | 'unneeded' | 'expired' | 'unauthorised' | 'unsigned';
  /** Its signature verifies. With `signers` set, one that lacks this is `unsigned` and lifts nothing. */
  signed?: true;
}

/** Why a requirement does not apply. */
export interface Exclusion {
  reason: string;
  by: string;
  signed?: true;
  /** The target is another project, and excluded it itself. */
  reported?: true;
}

export interface Standing {
  status: Status;
  /** Worst first; empty only for pass. */
  reasons: Reason[];
  /** Set when a check of its own or of a descendant failed or errored. */
  failing?: true;
  /** Set for a pass that rests on sign-offs alone. */
  signed?: true;
}

/** Each optional field is set where this target's differs from the requirement's own. */
export interface TargetStanding extends Standing {
  owner?: string;
  action?: string;
  tags?: string[];
  annotated?: ListedRequirement['annotated'];
  /** The state of each clause. */
  clauses?: Clause['state'][];
}

export interface ExcludedRequirement extends Omit<ListedRequirement, 'clauses'>, Exclusion {
  /** Set where the targets have different reasons. `reason` and `by` then join them all. */
  targets?: Record<string, { excluded: Exclusion }>;
  formerHash?: string;
}

export interface JudgedRequirement extends Omit<ListedRequirement, 'clauses'>, Standing {
  /** With targets, its own status is the worst of those where it applies. */
  targets?: Record<string, TargetStanding | { excluded: Exclusion }>;
  /** What this same text was hashed to by lock version 1. A citation that carries it is current. */
  formerHash?: string;
  /** The reasons that the lock records for it, oldest first. */
  accepted?: { date: string; rule: string; check?: string; target?: string; reason: string }[];
  clauses: Clause[];
  checks: CheckResult[];
  children: string[];
  waivers: JudgedWaiver[];
  codeTags: Omit<CodeTag, 'requirement'>[];
}

interface Cause {
  id: string;
  status: Status;
  reason: string;
  owner?: string;
  action?: string;
  waived: boolean;
  /** The targets on which it falls short. */
  targets?: string[];
}

export interface Blocker extends Cause {
  /** The descendants whose own shortfall holds it back, worst first. */
  causes?: Cause[];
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
  /** How many more of its matches do not apply. */
  excluded?: number;
  excludedIds?: string[];
  /** How many times a target that is another project excluded one of its matches itself. */
  selfExcluded?: number;
  /** How many times it counts a status that another project reported with a caveat. */
  caveats?: number;
  /** How many more of its matches a standard's `select` leaves out. */
  unselected?: number;
  targets?: string[];
}

export interface DiffPart {
  kind: 'same' | 'added' | 'removed';
  text: string;
}

/** In the order that a reviewer should read them. */
export const CHANGE_KINDS = [
  'waiver-added',
  'excluded',
  'regressed',
  'weakened',
  'removed',
  'check-edited',
  'config-changed',
  'examines-fewer',
  'check-replaced',
  'check-changed',
  'reworded',
  'parent-reworded',
  'context',
  'unmarked',
  'edited',
  'renamed',
  'signed',
  'waiver-removed',
  'included',
  'added',
  'improved',
  'evidence-changed',
] as const;

/** Whether a kind of change moves the goalposts or lowers the bar. */
export const needsReview = (kind: string): boolean =>
  !['renamed', 'signed', 'waiver-removed', 'included', 'added', 'improved', 'evidence-changed'].includes(kind);

export interface Change {
  /** A requirement's ID. For a change to the config as a whole it is `upheld.yaml`, and for `unmarked` the document. */
  id: string;
  kind: (typeof CHANGE_KINDS)[number];
  message: string;
  diff?: DiffPart[];
  /** Why it was accepted or waived. */
  reason?: string;
  check?: string;
  target?: string;
  /** For `evidence-changed`: the file. */
  file?: string;
  /** The other requirements that the same code or prose reaches. */
  also?: string[];
  /** The requirement whose change of this kind has the diff and names this one in `also`. */
  shownWith?: string;
}

/** Something that fails the gate unless it is lifted. */
export interface Finding extends Place {
  rule: Exclude<Transition['rule'], 'noted'> | 'decision' | 'check-file' | 'baseline-behind';
  /** A requirement's ID, or a decision's for the rule `decision`. */
  id?: string;
  check?: string;
  target?: string;
  message: string;
  /** `approver` and `expires` are a waiver's. */
  lifted?: { by: 'waiver' | 'accepted'; reason: string; approver?: string; expires?: string };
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
  /** Absent until the removal is accepted. */
  date?: string;
  /** Why it was accepted or waived. */
  reason?: string;
  permalinkFolder?: string;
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
  /** A digest of each entry of `tests`, and of each target's `checks`. Results hold only while the config has them all. */
  sources?: string[];
  /** Set when only this target was run. */
  target?: string;
  /** The cases that the test reports held, and how many of them name a requirement. */
  tests?: { read: number; bound: number };
}

/** Where a standard came from, and how the project uses it. */
export interface StandardOrigin {
  folder: string;
  source?: string;
  ref?: string;
  commit?: string;
  /** The format of the catalogue from which its pages were written. */
  catalogue?: 'OSCAL' | 'Gemara' | 'CSV';
  /** The project path of its licence. */
  licence?: string;
  /** The npm package, or `upheld:NAME`, that it comes from. */
  package?: string;
  /** The package's version. */
  version?: string;
  /** The value of each parameter, defaults included. */
  params?: Record<string, unknown>;
  /** A SHA-256 of the checks, helpers, schemas and controls that it brings. */
  digest?: string;
  /** Set when `select` takes part of it, as in "70 of 345 selected". */
  selected?: { count: number; of: number };
}

export interface Report {
  version: 1;
  /** The config's name for the product. */
  project?: string;
  run: Run;
  summary: Summary;
  gate: Gate;
  requirements: JudgedRequirement[];
  removed: RemovedRequirement[];
  decisions: JudgedDecision[];
  changes: Change[];
  checkFiles: CheckFile[];
  /** The helpers, schemas and controls that are part of a proof. */
  proofFiles?: ProofFile[];
  /** The test reports, and the imported files that are no proof. */
  evidenceFiles?: Pick<ProofFile, 'file' | 'sha256'>[];
  excluded?: ExcludedRequirement[];
  targets?: Record<string, { title: string; params?: Record<string, unknown>; report?: ReportFacts }>;
  standards?: Record<string, StandardOrigin>;
  /** The digest of each package that holds proof, by its name. */
  packages?: Record<string, string>;
  /** Sentences with a keyword that lie in no requirement, so that no status speaks for them. */
  unmarked?: { file: string; line: number; text: string }[];
  diagnostics: Diagnostic[];
}

/** What `list` prints: the specs, with no results. */
export interface ListReport extends Pick<
  Report,
  'version' | 'run' | 'diagnostics' | 'excluded' | 'standards' | 'unmarked'
> {
  requirements: (Omit<ListedRequirement, 'clauses'> & {
    clauses: Pick<Clause, 'text'>[];
    codeTags: Omit<CodeTag, 'requirement'>[];
  })[];
}

/**
 * What `check`, `build`, `merge` and `list` print with --json. Later versions may add properties.
 * Paths are relative to the project root, with forward slashes.
 * @public
 */
export type AnyReport = Report | ListReport;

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
