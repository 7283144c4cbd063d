import type { SignOffDetail } from './sign-off.ts';

export const NEEDS = ['exec', 'browser', 'loopback', 'network', 'processes'] as const;
export type Need = (typeof NEEDS)[number];

export const OUTCOMES = ['pass', 'partial', 'missing', 'blocked', 'fail', 'error'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const held = (outcome: Outcome): boolean => outcome === 'pass' || outcome === 'partial';
export const broke = (outcome: Outcome): boolean => outcome === 'fail' || outcome === 'error';

/** Why a check was blocked. A need's name opens the text, and is dropped where the rest names it again. */
export const denialOf = (blocked: string): string => blocked.replace(/^(\w+): (?=.*\b\1\b)/, '');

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
  file?: string;
  line?: number;
}

export type Receipt =
  /** A member of an archive has the path `outer.zip!/member`. */
  | { kind: 'read'; path: string; sha256: string; size: number }
  | { kind: 'exists'; path: string; exists: boolean }
  | { kind: 'glob'; pattern: string; matches: number }
  | { kind: 'run'; command: string[]; exitCode: number | null; stdout: string; stderr: string }
  /** `screenshot` is a JPEG in base64. */
  | { kind: 'page'; path: string; screenshot?: string };

/** A negative control: the check run again with evidence swapped. */
export interface Control {
  swaps: Record<string, string>;
  outcome: Outcome;
}

export interface CheckResult {
  name: string;
  /** The check file, or the test report that holds the case. */
  file: string;
  line: number;
  /** Where it is written, if that is in a file which the check file imports. */
  written?: { file: string; line: number };
  outcome: Outcome;
  assertions: Assertion[];
  receipts: Receipt[];
  missing: string[];
  /** Set when an item of `missing` hides another check's secret: a short digest of each item as it is locked. */
  missingMarks?: string[];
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
  covers?: string[];
  needs?: Need[];
  controls?: Control[];
  /** The schemas and controls that it names. */
  proofData?: string[];
  /** Facts that it recorded, which prove nothing. */
  notes?: { label: string; value: string }[];
  /** The target that it ran for. Without one it counts for all. */
  target?: string;
  /** Set when the result is a case of a test report, or a rule of `signOffs`. */
  source?: 'junit' | 'sign-off';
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
