import type { Readable, Writable } from 'node:stream';
import type { Need } from '../../model/check.ts';
import type { PreflightResult, SandboxInfo, SandboxView, TrackedEntry } from '../../model/sandbox.ts';

/** A Node process in the sandbox, with `view.root` as its working folder. */
export interface SandboxProcess {
  view: SandboxView;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves once its output is drained, with how it ended: "exit code 3", "signal SIGKILL". Never rejects. */
  ended: Promise<string>;
  /** Ends it with all its descendants, and removes its scratch folder. Safe to call twice. */
  stop(): Promise<void>;
}

export interface Sandbox {
  info: SandboxInfo;
  /** What an attestation pins: the image, and the filter that a check with no needs gets. */
  identity(): { imageDigest?: string; seccomp?: Buffer };
  /** Why this sandbox cannot grant a need, or undefined if it can. */
  lacks(need: Need): string | undefined;
  /** Starts a program of the runtime folder, such as `worker.mjs`, with just those needs granted. */
  start(program: string, needs: Need[]): Promise<SandboxProcess>;
  /** The project's files that git tracks, which no process inside can find out. Undefined outside a repository. */
  tracked: () => Promise<TrackedEntry[] | undefined>;
  /** Tries out each of those needs from inside. */
  preflight(needs: Need[]): Promise<PreflightResult[]>;
  /** Stops whatever is still running, and starts nothing more. Safe to call twice. */
  close(): Promise<void>;
}
