import type { Config, SandboxConfig } from '../model/config.ts';
import type { Run } from '../model/report.ts';
import type { Scope } from '../platform/scope.ts';
import type { Progress } from '../proofs/runner/run-checks.ts';
import type { Examine } from '../proofs/sign-offs/read-records.ts';

export interface RunOptions {
  root: string;
  /** Both replace what the config says. */
  spec?: string[];
  conventions?: string[];
  /** AsciiDoc attributes, over those of the config. */
  attributes?: Record<string, string | boolean>;
  /** Runs only this target. */
  target?: string;
  /** The most workers at once. */
  workers?: number;
  /** Selectors of the requirements to run and judge. */
  filters?: string[];
  /** A filter may also be a check file's path. */
  takesFiles?: boolean;
  /** A git ref to gate against, at its merge base. */
  base?: string;
  /** A commit to take the project from, in place of the working tree. */
  at?: string;
  ci?: boolean;
  frozen?: boolean;
  sandbox?: SandboxConfig['backend'];
  unsandboxed?: boolean;
  shard?: Run['shard'];
  /** Joins the sides of a lock that holds merge conflicts, which is otherwise refused. */
  reconcile?: boolean;
  /** For the project in a pack: its run, what its config may not choose, and what was found of its sign-offs. */
  packed?: { run: Partial<Run>; amend(config: Config): void; examine: Examine };
  /** Owns what the run opens, and can abort it. */
  scope?: Scope;
  /** Called when the inputs are read, before any check runs. */
  onRead?: () => void;
  onProgress?: (progress: Progress) => void;
}

/** The config as the flags amend it. */
export const withFlags = (config: Config, { spec, conventions, attributes, sandbox }: RunOptions): Config => ({
  ...config,
  spec: spec ?? config.spec,
  conventions: conventions ?? config.conventions,
  sandbox: { ...config.sandbox, backend: sandbox ?? config.sandbox.backend },
  ...(attributes && { asciidoc: { attributes: { ...config.asciidoc?.attributes, ...attributes } } }),
});
