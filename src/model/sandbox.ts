import type { Need } from './check.ts';

export type Backend = 'bubblewrap' | 'docker' | 'podman' | 'sprite' | 'node' | 'unsandboxed';

export interface PreflightResult {
  /** What was tried, such as "bind loopback". */
  probe: string;
  need?: Need;
  granted: boolean;
  detail: string;
}

export interface SandboxInfo {
  backend: Backend;
  image?: string;
  /** Toolchain variables and their folders, relative to the project root. */
  caches?: Record<string, string>;
  /** The names of the variables that were passed in; never their values. */
  env?: string[];
  preflight?: PreflightResult[];
}

/** A file that git tracks, by its project path. */
export interface TrackedEntry {
  path: string;
  executable: boolean;
  /** Set where git was told to ignore edits, with `--assume-unchanged` or `--skip-worktree`. */
  editsIgnored?: true;
}

/** How the world looks from inside one sandboxed process. Paths are absolute, as that process sees them. */
export interface SandboxView {
  root: string;
  /** Writable, private to the process, and gone when it ends. */
  scratch: string;
  /** Paths outside the root that config made readable. */
  readOnly: string[];
  /** Paths in the root that the sandbox hides. Reading at or below one is `blocked`, never "absent". */
  hidden: string[];
  /** Where `browser` is granted: the executable, and the entry file of playwright-core. */
  browser?: { chromium: string; playwright: string };
}
