import type { Diagnostic } from './diagnostic.ts';
import type { Run } from './report.ts';

export interface AuditedCheck {
  requirements: string[];
  name: string;
  file: string;
  line: number;
  /** The target that it ran for. */
  target?: string;
  /** `cannot-fail`: no change to its evidence made it fail or miss anything. */
  verdict: 'sound' | 'cannot-fail' | 'not-auditable' | 'not-passing';
  /** Why, for every verdict but `sound`. */
  reason?: string;
  /** How many changes there were, how many were tried, and how many of those it noticed. */
  changes: { possible: number; tried: number; noticed: number };
  /** Values that it reads, but passes with however they are changed. `pointer` is a JSON pointer. */
  unguarded: { path: string; pointer: string }[];
}

export interface Audit {
  version: 1;
  run: Run;
  seed: number;
  exitCode: 0 | 1;
  checks: AuditedCheck[];
  diagnostics: Diagnostic[];
}
