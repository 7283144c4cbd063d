import type { Assertion, CheckResult, Need } from './check.ts';
import type { SandboxView } from './sandbox.ts';

export const DEFAULT_TIMEOUT_MS = 30_000;

export interface CheckOptions {
  /** Quotes from the requirement. The check proves only the clauses that hold them; without it, all. */
  covers?: string[];
  /** What the check must be granted. It gets nothing else. */
  needs?: Need[];
  /** In milliseconds; 30,000 by default. */
  timeout?: number;
  /** Bad evidence on which the check must fail: each entry maps paths to the files to read in their place. */
  rejects?: Record<string, string>[];
}

export interface DeclaredCheck {
  requirements: string[];
  name: string;
  line: number;
  options: CheckOptions;
  /** What is wrong with its options. Such a check is not run. */
  invalid?: string;
}

/** What a check did. The host decides what that amounts to. */
export interface Observation extends Pick<
  CheckResult,
  'assertions' | 'receipts' | 'missing' | 'blocked' | 'error' | 'present' | 'omitted' | 'output'
> {
  /** It first failed after a child of `run()` met this confirmed denial. */
  childDenial?: string;
}

export const emptyObservation = (): Observation => ({ assertions: [], receipts: [], missing: [] });

/** One change to one value of structured evidence. `to` is absent for a drop. */
export interface Mutation {
  path: string;
  keys: string[];
  kind: 'flip' | 'alter' | 'drop' | 'empty' | 'fill';
  to?: unknown;
}

export interface RunVariant {
  swaps?: Record<string, string>;
  /** Asks for the mutations that would change a value which the check reads. */
  trace?: true;
  mutation?: Mutation;
}

export interface WorkerSetup {
  /** Opens each reply, to tell it from whatever else reaches standard output. */
  token: string;
  view: SandboxView;
  commit: string | null;
  redactKeys: string[];
  /** Names of the variables whose values must reach no report. */
  secretVariables: string[];
}

export type WorkerRequest =
  | { type: 'setup'; setup: WorkerSetup }
  | { type: 'load'; file: string }
  /** Each check is answered as it ends. After one that leaves the worker spent, the rest are not run. */
  | { type: 'run'; indexes: number[]; variant: RunVariant };

export interface Finished {
  observation: Observation;
  secrets: string[];
  /** What its pages showed, so that the host can withhold a screenshot of a secret. */
  pageText?: string;
  /** For a traced run; absent when it read no structured evidence. */
  mutations?: Mutation[];
}

/** `spent` says that something was left running, which could disturb the next check. */
export type WorkerReply =
  | { type: 'ready' }
  | { type: 'loaded'; checks: DeclaredCheck[]; imports: string[]; spent: boolean }
  | { type: 'load-failed'; message: string; file: string; line?: number }
  /** Sent at once, so that a failure still counts if the check then hangs or exits. */
  | { type: 'failing'; assertion: Assertion; secrets: string[] }
  | ({ type: 'finished'; spent: boolean } & Finished);
