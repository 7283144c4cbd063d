import type { BoundResult, CheckResult } from './check.ts';

/** How one check proves its requirements, on one side of a change. */
export interface Proof extends Pick<BoundResult, 'requirements' | 'name' | 'file' | 'line' | 'target'> {
  /** Of all its parts. Layout, comments, its name, its IDs and its file's name leave it alone. */
  fingerprint: string;
  /** As written. A part that is not the check's own call may serve other checks too. */
  parts: { file: string; own: boolean; text: string; fingerprint: string }[];
  /** Each assertion's matcher with its expected value, each schema and each `missing`, in a normal form. */
  demands: string[];
}

/** A proof of the base, run against the working tree. */
export interface ReplayedProof extends Proof {
  /** Absent, or `blocked`, where it could not be run. */
  replay?: CheckResult;
  /** It errored, or its evidence has moved, so its outcome says nothing of the product. */
  inconclusive?: true;
}

/** Only the proofs that the other side does not have under the same name. */
export interface ChangedProofs {
  before: ReplayedProof[];
  now: Proof[];
}
