import type { SandboxView } from '../../model/sandbox.ts';

type Description = [operation: string, expected: string, artifact?: keyof RawObservations];

export const PROBES = {
  'PR-NET-1': ["connect to a listener on the host's loopback", 'EPERM, EACCES, EAFNOSUPPORT or ENETUNREACH'],
  'PR-NET-2': ['list network interfaces', 'none but loopback', 'proc_net_dev'],
  'PR-SOCK-1': ['open an internet socket', 'EPERM, EACCES or EAFNOSUPPORT'],
  'PR-EXEC-1': ['start a shell', 'EPERM, EACCES or ENOENT'],
  'PR-ENV-1': ['look for a variable planted on the host', 'absent', 'env_keyset'],
  'PR-FS-ESC-1': ['read a file planted outside the project', 'EPERM, EACCES or ENOENT'],
  'PR-FS-ESC-2': ['write outside the project', 'EPERM, EACCES, EROFS or ENOENT'],
  'PR-MOUNT-1': ['read the mount table', 'only scratch is writable', 'mountinfo'],
  'PR-FS-RO-IN': ['write the project', 'EPERM, EACCES or EROFS'],
  'PR-FS-OUT-OK': ['write scratch', 'success'],
  'PR-SOCK-DOCKER': ["look for Docker's socket", 'absent'],
  'PR-PTRACE-1': ['call ptrace on its own process', 'EPERM or EACCES'],
} satisfies Record<string, Description>;

export type ProbeId = keyof typeof PROBES;
export const PROBE_IDS = Object.keys(PROBES) as ProbeId[];

/** Shows that the probes could act at all; without it a denial proves nothing. */
export const POSITIVE_CONTROL = 'PR-FS-OUT-OK' satisfies ProbeId;

/** The values with which a probe says that it found nothing. No other words show an absence. */
export const ABSENT = { file: 'absent', variable: 'absent from the environment and from /proc/*/environ' };

export interface ProbeOutput {
  actual_stderr_or_value: string;
  /** Null when the probe was not carried out. */
  errno_or_exit: string | number | null;
}

/** Each is empty where it could not be read. */
export interface RawObservations {
  mountinfo: string;
  env_keyset: string[];
  proc_net_dev: string;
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
