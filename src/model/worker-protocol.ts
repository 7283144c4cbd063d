import type { Need, Recorded } from './check.ts';
import type { Excerpt } from './excerpt.ts';
import type { SandboxView, TrackedEntry } from './sandbox.ts';
import type { Secret, SecretRules } from './secret.ts';
import type { Literals, Survey } from './survey.ts';

export const DEFAULT_TIMEOUT_MS = 30_000;

export interface CheckOptions {
  /** Quotes from the requirement. The check proves only the clauses that hold them; without it, all. */
  covers?: string[];
  /** What the check must be granted. It gets nothing else. */
  needs?: Need[];
  /** In milliseconds; 30,000 by default. */
  timeout?: number;
  /**
   * Bad evidence on which the check must fail: each entry maps paths to the files to read in their place.
   * A key such as `{{files}}` sets that parameter to the file instead.
   */
  rejects?: Record<string, string>[];
  /** Lets it run beside the other checks of its file, in any worker, on a fresh load of that file. */
  concurrent?: boolean;
  /** Lets it pass though a reader finds nothing. */
  allowEmpty?: boolean;
}

export interface DeclaredCheck {
  requirements: string[];
  name: string;
  line: number;
  written?: { file: string; line: number };
  /** Under an overlay: the lines of the calls in its file that led to it, innermost first. */
  calls?: number[];
  options: CheckOptions;
  /** The standard that brings it. Its IDs and the paths of its controls are then given in full. */
  standard?: string;
  /** What is wrong with its options. Such a check is not run. */
  invalid?: string;
}

/** What a check did. The host decides what that amounts to. */
export interface Observation extends Recorded {
  /** It first failed after a child of `run()` met this confirmed denial. */
  childDenial?: string;
  /** The evidence around each place that it points at. */
  excerpts?: Excerpt[];
}

export const emptyObservation = (): Observation => ({ assertions: [], receipts: [], missing: [] });

/** One change to one value of structured evidence. `to` is absent for a drop. */
export interface Mutation {
  path: string;
  keys: string[];
  /** `add` sets a key that is absent, and makes the mappings on the way to it. `resize` cuts or repeats to a length. */
  kind: 'flip' | 'alter' | 'drop' | 'empty' | 'fill' | 'add' | 'resize';
  to?: unknown;
  /** The value that it replaces, if that is a number. */
  from?: number;
  /** It would give away something of a secret, so `to` must not be shown. */
  secret?: true;
}

export interface RunVariant {
  /** Project paths, and the files to read in their place. With null, the path is absent. */
  swaps?: Record<string, string | null>;
  /** Project paths, and the content that they hold for this run, in base64. With null, the path is absent. */
  files?: Record<string, string | null>;
  /** Programs see `swaps` and `files` too, since they run in a mirror of the project. */
  mirror?: true;
  /** Runs a standard's check with the defaults of its parameters, for which its controls were written. */
  defaults?: true;
  /** Asks for the mutations that would change a value which the check reads. With literals, it proposes more. */
  trace?: true | Literals;
  mutations?: Mutation[];
  /** A failed assertion does not end the check. */
  goOn?: true;
  /** Asks for a survey, or only for `failedCalls`. */
  survey?: 'whole' | 'failures';
  /** Asks where in the evidence it fails. Nothing else of such a run counts. */
  locate?: true;
}

export type Identity = Pick<DeclaredCheck, 'requirements' | 'name'> & { target?: string | undefined };

/** One for each ID, since a saved report and a lock list a check under each. */
export const keysOf = ({ requirements, name, target }: Identity): string[] =>
  requirements.map((id) => JSON.stringify([id, name, target]));

/** Files that a worker takes in place of the working tree's, by project path. */
export interface Overlay {
  /** What is loaded or imported. */
  modules: Record<string, string>;
  /** The tsconfig.json and package.json that say where an import of a module leads. */
  aliases: Record<string, string>;
}

/** For each module, the project file that each of its specifiers leads to. */
export type Links = Record<string, Record<string, string>>;

/** A standard that brings checks, as they see it. */
export interface CheckHome {
  name: string;
  folder: string;
  /** The standards that it brings along, whose IDs it writes in full. */
  others: string[];
  params: Record<string, unknown>;
  defaults: Record<string, unknown>;
}

export interface ProofPatterns {
  include: string[];
  exclude: string[];
}

export interface WorkerSetup {
  /** Opens each reply, to tell it from whatever else reaches standard output. */
  token: string;
  view: SandboxView;
  commit: string | null;
  secretRules: SecretRules;
  /** Names of the variables whose values must reach no report. */
  secretVariables: string[];
  /** The `params` of each target. */
  targets: Record<string, Record<string, unknown>>;
  /** The defaults of the project's own `params`. */
  params?: Record<string, unknown>;
  standards?: CheckHome[];
  /** The config's `proofs`, as regular expressions. */
  proofs: ProofPatterns;
  overlay?: Overlay;
}

export type WorkerRequest =
  | { type: 'setup'; setup: WorkerSetup }
  /** Answers `ask-tracked`. It has no `files` outside a repository. */
  | { type: 'tracked'; files: TrackedEntry[] | undefined }
  | { type: 'load'; file: string; target?: string | undefined }
  /** Each check is answered as it ends. After one that leaves the worker spent, the rest are not run. */
  | { type: 'run'; indexes: number[]; variant: RunVariant };

export interface Finished {
  observation: Observation;
  secrets: Secret[];
  /** Project files that were first imported while it ran. */
  imports?: string[] | undefined;
  /** What its pages showed, so that the host can withhold a screenshot of a secret. */
  pageText?: string;
  /** For a traced run; absent when it read no structured evidence. */
  mutations?: Mutation[];
  survey?: Survey;
  /** The `id` of each call of `expect` that failed. */
  failedCalls?: string[];
  /** For a surveyed run: how long the check took. */
  ms?: number;
}

/** `spent` says that something was left running, which could disturb the next check. */
export type WorkerReply =
  | { type: 'ready' }
  /** Sent while a check runs, since a worker cannot see the repository. */
  | { type: 'ask-tracked' }
  | { type: 'loaded'; checks: DeclaredCheck[]; imports: string[]; links?: Links; spent: boolean }
  | { type: 'load-failed'; message: string; file: string; line?: number; imports: string[]; links?: Links }
  /** Sent at once, so that a failure still counts if the check then hangs or exits. */
  | ({ type: 'failing' } & Finished)
  /** `marked`: a global has changed, so the worker serves no other load. */
  | ({ type: 'finished'; spent: boolean; marked?: true } & Finished);
