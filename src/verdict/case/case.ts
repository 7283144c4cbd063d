import type { Baseline, ConfigStanza } from '../../model/baseline.ts';
import type { BoundResult, CheckFile } from '../../model/check.ts';
import type { Config, NotApplicable, Waiver } from '../../model/config.ts';
import type { ProofPackage, Replayed, ReportedResults, UnboundTest } from '../../model/proof.ts';
import type { CodeTag, Requirement } from '../../model/requirement.ts';
import type { FiledRecord } from '../../model/sign-off-record.ts';

/** The sign-offs of one side of a change. */
export interface SignOffSide {
  results: BoundResult[];
  filed: FiledRecord[];
  /** Its own config sets `signers`. */
  signers: boolean;
}

/** One side of a change. */
export interface Side {
  requirements: Requirement[];
  /** The same, for each target that `annotate` gives attributes of its own. */
  byTarget?: Record<string, Requirement[]> | undefined;
  /** Those that a standard's `select` leaves out. */
  unselected?: Requirement[] | undefined;
  /** The keyword sentences that lie in no requirement. */
  unmarked?: { file: string; line: number; text: string }[] | undefined;
  lock?: ConfigStanza | undefined;
  config: Pick<Config, 'approvers' | 'waivers' | 'decisions'> &
    Partial<Pick<Config, 'notApplicable'>> & { targets?: Record<string, { report?: string | undefined }> };
}

/** The project as it was at the merge base. */
export interface Base extends Side {
  baseline: Baseline;
  changedFiles: Set<string>;
  /** From the old path to the new, for each file that git sees as renamed. */
  renamedFiles?: Map<string, string>;
}

/** What is known before any check runs. */
export interface Setting extends Side {
  /** The working lock, if there is one. */
  baseline?: Baseline | undefined;
  base?: Base | undefined;
  /** Present where only what is signed counts: the entries that are, and the IDs that an exclusion was signed for. */
  signatures?: { waivers: Set<Waiver>; exclusions: Map<NotApplicable, Set<string>> } | undefined;
}

/** Everything that a verdict depends on. */
export interface Case extends Setting {
  results: BoundResult[];
  /** For each target that is another project. The lock and the gate's comparisons never see these. */
  reported?: Map<string, ReportedResults> | undefined;
  checkFiles: CheckFile[];
  codeTags: CodeTag[];
  packages?: ProofPackage[] | undefined;
  unboundFailures?: UnboundTest[] | undefined;
  /** Set when the test reports held any case, and so can tell that a known failure is gone. */
  hasReadTests?: boolean;
  replayed?: Partial<Replayed> | undefined;
  /** From the path that a known failure has for a file to its present one. */
  renamedFiles?: Map<string, string> | undefined;
  /** Each side's whole config, where both can be trusted. No flag has amended their `sandbox`. */
  configs?: { before: Config; now: Config } | undefined;
  /** Set with a base, where either side has sign-offs. */
  signOffs?: { before: SignOffSide; now: SignOffSide } | undefined;
  filters: string[];
  /** The one target that was run. */
  target?: string | undefined;
  /** YYYY-MM-DD in UTC. */
  today: string;
  ci: boolean;
  frozen: boolean;
}

/** A project with no targets is judged once, for the target `undefined`. */
export type TargetName = string | undefined;

type WithTargets = { config: Pick<Side['config'], 'targets'> };

export const isReportTarget = ({ config }: WithTargets, target: TargetName): boolean =>
  target !== undefined && config.targets?.[target]?.report !== undefined;

/** The one target that was run, or else those whose checks run here. */
export function targetsOf({ config, target }: WithTargets & Pick<Case, 'target'>): TargetName[] {
  const names =
    target === undefined
      ? Object.keys(config.targets ?? {}).filter((name) => !isReportTarget({ config }, name))
      : [target];
  return names.length > 0 ? names : [undefined];
}

export const requirementsOn = ({ requirements, byTarget }: Omit<Side, 'config'>, target: TargetName): Requirement[] =>
  byTarget?.[target ?? ''] ?? requirements;

export const isFor = ({ targets }: { targets?: string[] }, target: TargetName): boolean =>
  !targets || (target !== undefined && targets.includes(target));

export const isPartial = ({ filters, target }: Case): boolean => filters.length > 0 || target !== undefined;

export const baselinesOf = ({ baseline, base }: Pick<Setting, 'baseline' | 'base'>): Baseline[] =>
  [baseline, base?.baseline].filter((known) => known !== undefined);
