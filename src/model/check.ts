import type { Reported } from './project-report.ts';
import type { SignOffDetail } from './sign-off.ts';

export const NEEDS = ['exec', 'browser', 'loopback', 'network', 'processes'] as const;
export type Need = (typeof NEEDS)[number];

export const OUTCOMES = ['pass', 'partial', 'missing', 'blocked', 'fail', 'error'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const held = (outcome: Outcome): boolean => outcome === 'pass' || outcome === 'partial';
export const broke = (outcome: Outcome): boolean => outcome === 'fail' || outcome === 'error';

/** Why a check was blocked. A need's name opens the text, and is dropped where the rest names it again. */
export const denialOf = (blocked: string): string => blocked.replace(/^(\w+): (?=.*\b\1\b)/, '');

/** A line of an evidence file. It is only shown, and never decides anything. */
export interface EvidencePlace {
  file: string;
  line: number;
}

/** `expected` and `actual` are already formatted, redacted and capped. */
export interface Assertion {
  label: string;
  passed: boolean;
  /** Such as `toBe`, `not.toContain` or `schema`. */
  matcher: string;
  expected: string;
  actual: string;
  /** Why it failed, where expected and actual don't say. */
  message?: string;
  /** The name of the subject that `each` was examining. */
  subject?: string;
  /** Where the check makes the assertion. */
  file?: string;
  line?: number;
  /** For a failed one: the value's line in the evidence or, for an absent key, that of the nearest mapping. */
  at?: EvidencePlace;
}

/** One thing that is wrong, by a name that stays the same from run to run. `sameFailure` says whether two are one. */
export interface Failure {
  subject?: string;
  /** The assertion's label, or its matcher where it has none. For something thrown it is `error`. */
  label: string;
  /** A text in a list that should have been empty. That list's other items are counted in a failure with no `item`. */
  item?: string;
  /** How often it failed: 1 or more. */
  count: number;
  /** Set when a part of its name is hidden or cut: a short digest of the whole name. */
  mark?: string;
  /** Whether the lock records it, with at least this count. Absent when the lock cannot say. */
  state?: 'new' | 'known';
  /** Where it first failed. */
  at?: EvidencePlace;
  /** The same, for a failure in another project's report. It is no file of this one. */
  elsewhere?: EvidencePlace;
}

export interface ShortSubject extends Partial<EvidencePlace> {
  name: string;
  outcome: Exclude<Outcome, 'pass'>;
}

/** What `each` examined, as in "14 of 16 containers". */
export interface Subjects {
  /** In the singular. It is `subject` when the check examined several kinds. */
  noun: string;
  held: number;
  total: number;
  /** Every subject that did not pass. */
  short: ShortSubject[];
}

export type Receipt =
  /** A member of an archive has the path `outer.zip!/member`. */
  | { kind: 'read'; path: string; sha256: string; size: number }
  | { kind: 'exists'; path: string; exists: boolean }
  /** With `tracked`, it searched the files that git tracks. */
  /** Each of `exclusions` starts with `!`. */
  | { kind: 'glob'; pattern: string; exclusions?: string[]; matches: number; tracked?: true }
  | { kind: 'run'; command: string[]; exitCode: number | null; stdout: string; stderr: string }
  /** `screenshot` is a JPEG in base64. */
  | { kind: 'page'; path: string; screenshot?: string };

/** A negative control: the check run again with evidence swapped. */
export interface Control {
  swaps: Record<string, string>;
  outcome: Outcome;
}

/** What a check did, as its result records it. */
export interface Recorded {
  assertions: Assertion[];
  receipts: Receipt[];
  missing: string[];
  subjects?: Subjects;
  /** Every failure, however many `assertions` leaves out. Absent when there is none, and in older reports. */
  failures?: Failure[];
  /** It ended at a failed assertion, so more may be wrong than `failures` lists. */
  stopped?: true;
  /** The resource that the environment denied. */
  blocked?: string;
  /** What went wrong, for the outcome `error`. */
  error?: { message: string; file?: string; line?: number };
  /** How many of the items that it required were there: "7 of 10". */
  present?: { found: number; of: number };
  /** How many records were left out to keep the report small. Failed assertions are kept first. */
  omitted?: { assertions: number; receipts: number };
  /** The end of what it printed, kept unless it passed. */
  output?: string;
  /** Its schemas and controls, what it reads or runs under `proofs`, and the other modules that declare it or assert. */
  proofData?: string[];
  /** Facts that it recorded, which prove nothing. */
  notes?: { label: string; value: string }[];
  /** Why something in it is `[redacted]`: each key or shape, such as "the key API_TOKEN". */
  hidden?: string[];
}

export interface CheckResult extends Recorded {
  name: string;
  /** The check file, or the test report that holds the case. */
  file: string;
  line: number;
  /** Where it is written, if that is in a file which the check file imports. */
  written?: { file: string; line: number };
  outcome: Outcome;
  /** Set when an item of `missing` hides another check's secret: a short digest of each item as it is locked. */
  missingMarks?: string[];
  covers?: string[];
  needs?: Need[];
  controls?: Control[];
  /** The target that it ran for. Without one it counts for all. */
  target?: string;
  /** Set when the result is a case of a test report, a rule of `signOffs`, or a status in another project's report. */
  source?: 'junit' | 'sign-off' | 'report';
  reported?: Reported;
  /** For a case of a test report: the file that holds the test, where the report says. */
  testFile?: string;
  /** How many cases have its name, if there are several. */
  cases?: number;
  /** For a rule of `signOffs`: who signed, and who still must. */
  signOff?: SignOffDetail;
}

/** A result with the IDs that its check names. */
export interface BoundResult extends CheckResult {
  requirements: string[];
  /** `missing` as it is locked and compared, where that differs. It may hold a secret, so it is never shown. */
  lockedMissing?: string[];
}

export interface ProofFile {
  file: string;
  sha256: string;
  /** Start and end offsets in the file's text of redacted values, which its page must not show. */
  redacted?: [number, number][];
  /** Set when it is not text. Its hash is then of its bytes. */
  binary?: true;
}

export interface CheckFile extends ProofFile {
  /** The other project files that it imports. */
  imports?: string[];
  /** Set when it could not be loaded, or registered nothing. */
  broken?: true;
}
