import type { SandboxView } from '../../model/sandbox.ts';

export const PROBE_IDS = [
  'PR-NET-1',
  'PR-NET-2',
  'PR-SOCK-1',
  'PR-EXEC-1',
  'PR-ENV-1',
  'PR-FS-ESC-1',
  'PR-FS-ESC-2',
  'PR-MOUNT-1',
  'PR-FS-RO-IN',
  'PR-FS-OUT-OK',
  'PR-SOCK-DOCKER',
  'PR-PTRACE-1',
] as const;
export type ProbeId = (typeof PROBE_IDS)[number];

/** Shows that the probes could act at all; without it a denial proves nothing. */
export const POSITIVE_CONTROL = 'PR-FS-OUT-OK' satisfies ProbeId;

/** The values with which a probe says that it found nothing. No other words show an absence. */
export const ABSENT = { file: 'absent', variable: 'absent from the environment and from /proc/*/environ' };

export type ProbeVerdict = 'PASS' | 'FAIL' | 'UNVERIFIED';

export interface ProbeOutput {
  actual_stderr_or_value: string;
  /** Null when the probe was not carried out. */
  errno_or_exit: string | number | null;
}

interface Probe extends ProbeOutput {
  probe_id: ProbeId;
  operation: string;
  expected: string;
  verdict: ProbeVerdict;
  /** Where in the bundle, or beside it, the full observation is. */
  artifact_path: string | null;
}

/** Each is empty where it could not be read. */
export interface RawObservations {
  mountinfo: string;
  env_keyset: string[];
  proc_net_dev: string;
}

export interface Attestation {
  venue: string;
  venue_identity: { platform: string; runner_os: string | null; github_run_id: string | null; not_mac_local: boolean };
  runtime: string;
  image_digest: string | null;
  seccomp_sha256: string | null;
  created_at: string;
  commit: string | null;
  raw: RawObservations;
  probes: Probe[];
}

/** What the host set up for the probes. They touch nothing else. */
export interface ProbeTargets {
  /** Of a listener on the host's loopback. */
  port?: number;
  /** The name of a variable planted in the host's environment. */
  canary: string;
  /** A folder outside the project, with `planted` and `docker.sock` in it. */
  outside: string;
  token: string;
  /** What `traceSelf` needs. */
  addons: string[];
  view: SandboxView;
}

export interface ProbeReport {
  node: string;
  raw: RawObservations;
  observations: Record<ProbeId, ProbeOutput>;
}
