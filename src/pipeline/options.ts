import type { SandboxConfig } from '../model/config.ts';
import type { Run } from '../model/report.ts';
import type { Progress } from '../runner/run-checks.ts';

export interface RunOptions {
  root: string;
  /** Both replace what the config says. */
  spec?: string[];
  conventions?: string[];
  /** Globs of the IDs to run and judge. */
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
  onProgress?: (progress: Progress) => void;
}
