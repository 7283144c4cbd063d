import type { BaseSnapshot, Snapshot } from '../inputs/snapshot/snapshot.ts';
import type { BoundResult, CheckFile, ProofFile } from '../model/check.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { ProofPackage, ReportedResults, UnboundTest } from '../model/proof.ts';
import type { Report, Run } from '../model/report.ts';
import type { CodeTag } from '../model/requirement.ts';
import type { SandboxInfo } from '../model/sandbox.ts';
import type { Secret } from '../model/secret.ts';
import type { ReportFacts } from '../model/project-report.ts';
import type { JudgedSignOffs } from './sign-offs/judge-sign-offs.ts';
import type { Setting } from '../verdict/case/case.ts';

/** A snapshot as one run sees it: beside its base, with its sign-offs verified, and knowing what applies. */
export interface Project extends Snapshot, Pick<Setting, 'signatures'> {
  readonly run: Run;
  readonly base?: BaseSnapshot | undefined;
  readonly standards?: Report['standards'];
  readonly codeTags: CodeTag[];
  readonly signOffs?: JudgedSignOffs | undefined;
  /** With no target, whether it applies to any. */
  applies(id: string, target?: string): boolean;
}

export interface Tests {
  counts: { read: number; bound: number };
  /** The diagnostics name these too, so that they stay in a saved report. */
  unbound: UnboundTest[];
  /** Every report that was read, whether or not a case of it is bound. */
  reports: ProofFile[];
}

/** What is taken from the report of a target that is another project. */
export interface ProjectReport extends ReportedResults {
  facts: ReportFacts;
}

/** What the proofs of a project came to: in a run now, in saved reports, or in a pack. */
export interface Results {
  results: BoundResult[];
  checkFiles: CheckFile[];
  /** Absent from a report that was saved before they were recorded. */
  proofFiles?: ProofFile[] | undefined;
  evidenceFiles?: ProofFile[] | undefined;
  packages?: ProofPackage[] | undefined;
  /** Every value that the run redacted. It must reach no output. */
  secrets?: Secret[] | undefined;
  tests?: Tests | undefined;
  sandbox?: SandboxInfo | undefined;
  /** The saved reports or the pack that these results come from. */
  takenFrom?: Report[] | undefined;
  /** For each target that is another project. */
  projectReports?: Map<string, ProjectReport> | undefined;
  /** For saved results: the state that their checks ran in, and the verdicts that they already had. */
  saved?: { run: Partial<Run>; verdicts: Report[] };
  diagnostics: Diagnostic[];
}
