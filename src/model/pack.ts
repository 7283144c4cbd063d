import type { Gate, Run, Summary } from './report.ts';
import type { Findings } from './sign-off-record.ts';

export const PACKED = {
  sums: 'SHA256SUMS',
  signature: 'SHA256SUMS.sig',
  manifest: 'pack.json',
  readme: 'README.txt',
  report: 'report.json',
  dossier: 'dossier.html',
  pdf: 'dossier.pdf',
  workbook: 'requirements.xlsx',
  site: 'site/',
  project: 'project/',
} as const;

/** A pack's members by path. */
export type Members = Map<string, Buffer>;

/** What `pack.json` holds: all that `verify` needs beside the report and the project. */
export interface Manifest {
  version: 1;
  title: string;
  project?: string;
  /** Who signed the sums. */
  signer?: string;
  withEvidence: boolean;
  /** The flags that changed how the specs were read. */
  reading: { spec?: string[]; conventions?: string[]; attributes?: Record<string, string | boolean> };
  /** By their paths in the pack. `judged` marks the config, the lock, a spec or a sign-off. */
  leftOut: { file: string; reason: string; judged?: true }[];
  /** What the run found of each sign-off, whose keys and reviewed files the pack does not hold. */
  signOffs: Record<string, Findings>;
}

export interface PackFault {
  kind: 'changed' | 'missing' | 'extra' | 'signature' | 'status' | 'gate' | 'rerun';
  message: string;
  file?: string;
  id?: string;
}

/** `what` follows the file's name in the message. */
export function fileFault(kind: PackFault['kind'], file: string, what = `is ${kind}`): PackFault {
  return { kind, file, message: `${file} ${what}.` };
}

export interface RerunCheck {
  id: string;
  check: string;
  target?: string;
  result: 'same' | 'differs' | 'not-run';
  /** Why it differs, or could not be run. */
  message?: string;
}

export interface PackSignature {
  file: string;
  by: string;
  state: 'verified' | 'not verified' | 'bad';
  key?: string;
}

/** What `upheld verify` found. */
export interface Verification {
  verdict: 'verified' | 'fails' | 'cannot-tell';
  exitCode: 0 | 1 | 3;
  faults: PackFault[];
  /** Of the pack itself, and of each signed sign-off in it. */
  signatures: PackSignature[];
  /** What could not be looked at, and why. */
  unchecked: string[];
  files: number;
  /** As the pack's report states them. `waived`: the gate holds only by waivers. Absent where it cannot be read. */
  stated?: { run: Run; summary: Summary; gate: Gate['verdict']; headline: string; waived: boolean };
  rerun?: RerunCheck[];
}
