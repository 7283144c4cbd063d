import type { Config, SandboxConfig } from '../model/config.ts';
import type { Run } from '../model/report.ts';
import type { Scope } from '../platform/scope.ts';
import type { Examine } from '../model/sign-off-record.ts';

/** What a run was asked to do. */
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
  /** For a pack, which is judged as of its own run, and by what was found of its sign-offs then. */
  startedAt?: string;
  examine?: Examine;
  /** Owns what the run opens, and can abort it. */
  scope?: Scope;
  onProgress?: (progress: { done: number; total: number }) => void;
}

/** The config as the flags amend it. */
export const withFlags = (config: Config, { spec, conventions, attributes, sandbox }: Partial<RunOptions>): Config => ({
  ...config,
  spec: spec ?? config.spec,
  conventions: conventions ?? config.conventions,
  sandbox: { ...config.sandbox, backend: sandbox ?? config.sandbox.backend },
  ...(attributes && { asciidoc: { attributes: { ...config.asciidoc?.attributes, ...attributes } } }),
});
