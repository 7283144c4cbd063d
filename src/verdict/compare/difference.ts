import type { Baseline, Transition } from '../../model/baseline.ts';
import type { CheckFile, CheckResult } from '../../model/check.ts';
import type { Place } from '../../model/diagnostic.ts';
import type { ReleaseChange } from '../../model/difference.ts';
import type { Replayed } from '../../model/proof.ts';
import type { DiffPart, JudgedWaiver, Report } from '../../model/report.ts';
import type { View } from '../status/assess.ts';
import type { BaseFailures } from '../baseline/known-failures.ts';
import type { Side, SignOffSide, TargetName } from '../case/case.ts';

/** A report, with the text of its project's files where it came in a pack. */
export interface Release {
  report: Report;
  sourceOf(file: string): string | undefined;
}

/** A project as it has been judged: by this run, or in a saved report. */
export interface State extends Side {
  views: View[];
  waivers: JudgedWaiver[];
  checkFiles: CheckFile[];
  signOffs?: SignOffSide | undefined;
  /** Set when only this target was run. */
  target?: string | undefined;
  hasUnboundFailure?: boolean;
  release?: Release;
}

/** What a state is compared with. A lock gives only `baseline`. Each rule uses as much of the rest as is known. */
export interface EarlierState extends Partial<Pick<State, 'views' | 'signOffs' | 'release'>>, BaseFailures {
  baseline: Baseline;
  /** There is no lock and no base, so no text has an earlier one, and nobody is told that all are new. */
  isFirstRun?: boolean;
  /** Its specs and config. */
  side?: Side;
  changedFiles?: Set<string>;
  vanishedFiles?: string[] | undefined;
  /** The base's changed proofs. The working lock may still list one that was merged into another check. */
  tried?: Replayed['before'] | undefined;
  replayed?: Partial<Replayed> | undefined;
}

/** What the gate objects to, unless it is accepted or waived. */
export interface Step extends Omit<Transition, 'check' | 'target'>, Place {
  rule: Exclude<Transition['rule'], 'noted'>;
  /** The finding's words, where they are not those of the change. */
  message?: string;
  /** The environment keeps it from being certain. */
  environmental?: true;
  /** The decision that the requirement has left. */
  decision?: string;
  /** The requirement whose entry keeps the reason, if that is another. */
  keptBy?: string;
}

export interface Difference extends ReleaseChange {
  step?: Step;
  /** What has got better. A lock that lacks it is behind. */
  gain?: string;
  /** Set when the gain is only that these checks are new, that a target is, or that failing files were deleted or renamed. */
  gainedBy?: CheckResult[] | 'target' | 'files';
  /** The targets that it concerns. A waiver must cover them all. */
  on?: TargetName[];
  /** The hashes of a text that changed, by which its reason is found. */
  hashes?: { from: string; to: string };
  /** One edit may reach many requirements. Those with the same key share one diff. */
  edit?: { key: string; diff?: () => DiffPart[] };
}

/** A difference in the requirement that a rule was asked about. */
export type Found = Omit<Difference, 'id'>;

/** A softened check has not fallen: its change is one to its proof. */
const KINDS: Partial<Record<Step['rule'], Difference['kind']>> = {
  removed: 'removed',
  excluded: 'excluded',
  stale: 'reworded',
  'check-softened': 'check-edited',
  'examines-less': 'examines-fewer',
  'rules-eased': 'weakened',
  'guard-eased': 'weakened',
};

export const stepDown = (step: Step, message: string, subject?: Pick<Found, 'check' | 'target'>): Found => ({
  kind: KINDS[step.rule] ?? 'regressed',
  message,
  ...subject,
  step,
});

export const aboutCheck = ({ name, target }: { name: string; target?: string | undefined }) => ({
  check: name,
  ...(target && { target }),
});
