import type { ReleaseChange } from '../../model/difference.ts';
import type { ExcludedRequirement, JudgedRequirement, Report, Standing } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { checksByTarget, exclusionOn } from '../../model/targets.ts';
import type { Assessed, View } from '../status/assess.ts';
import { recordRequirements } from '../status/record.ts';
import { type TargetName, targetsOf } from '../case/case.ts';
import { standingOf } from '../status/status.ts';
import { compare } from './compare.ts';
import type { EarlierState, Release, State } from './difference.ts';
import { listing } from './listing.ts';

function assessedOn(target: TargetName, reported: JudgedRequirement, standing: Standing): Assessed {
  const has = (wanted: string) => standing.reasons.some(({ kind }) => kind === wanted);
  const counted = checksByTarget(reported.checks)(target);
  // Beside a target that is another project, a check with no target does not count for all.
  const isShared = target === undefined || reported.checks.every(({ source }) => source !== 'report');
  const checks = isShared ? counted : counted.map((check) => ({ ...check, target }));
  // With targets, a clause's state is the worst of theirs, so only the reasons tell of this one.
  const isCovered = target !== undefined && standing.status !== 'gap' && !has('uncovered');
  const clauses = reported.clauses.map(({ text, state }) => ({ text, state: isCovered ? 'proven' : state }));
  const gap = reported.gap ?? (has('known-gap') ? '' : undefined);
  const own = standingOf({ checks, clauses, children: [], stale: false, gap, blanks: reported.blanks });
  const requirement = { ...reported, gap, clauses: clauses.map(({ text }) => text) };
  return { requirement, checks, clauses, own, standing, children: reported.children };
}

function viewOf(target: TargetName, { requirements, excluded = [] }: Report): View {
  const view: View = {
    target,
    assessed: new Map(),
    excluded: new Map(excluded.map((one) => [one.id, exclusionOn(one, target ?? '') ?? one])),
  };
  for (const reported of requirements) {
    const place = reported.targets?.[target ?? ''] ?? reported;
    if ('excluded' in place) view.excluded.set(reported.id, place.excluded);
    else view.assessed.set(reported.id, assessedOn(target, reported, place));
  }
  return view;
}

/** A report gives no clauses for what does not apply, so they are taken to be as in the `earlier` state. */
function stateOf(release: Release, earlier: Requirement[] = []): State {
  const { report } = release;
  const { requirements, excluded = [], checkFiles, run } = report;
  const clauses = new Map(earlier.map((requirement) => [requirement.id, requirement.clauses]));
  const clausesOf = ({ id, was }: ExcludedRequirement) => [id, ...was].flatMap((known) => clauses.get(known) ?? []);
  const waivers = requirements.flatMap((requirement) => requirement.waivers);
  // Two reports are compared on every target, also on one that is another project.
  const targets = Object.fromEntries(Object.keys(report.targets ?? {}).map((name) => [name, {}]));
  const config = { approvers: [], decisions: [], waivers, targets };
  const signOffs = requirements.flatMap(({ id, checks }) =>
    checks.filter(({ signOff }) => signOff).map((check) => ({ ...check, requirements: [id] })),
  );
  return {
    requirements: [
      ...requirements.map((one) => ({ ...one, clauses: one.clauses.map(({ text }) => text) })),
      ...excluded.map((one) => ({ ...one, clauses: clausesOf(one) })),
    ],
    config,
    views: targetsOf({ config }).map((target) => viewOf(target, report)),
    waivers,
    checkFiles,
    signOffs: { results: signOffs, filed: [], signers: false },
    target: run.target,
    release,
  };
}

/** A state as the side to compare with, with the baseline that `accept` would have written for it. */
export function asEarlier(state: State): EarlierState {
  const { requirements, views, signOffs, release } = state;
  const baseline = recordRequirements(new Map(), views, [], { requirements, filters: [] });
  return { baseline, side: state, views, signOffs, release };
}

/** What differs between two reports. What a partial one leaves out is taken neither for added nor for removed. */
export function releaseChanges(before: Release, now: Release): ReleaseChange[] {
  const earlier = stateOf(before);
  const present = stateOf(now, earlier.requirements);
  const differences = compare(asEarlier(earlier), present);
  const earlierIds = new Set(earlier.requirements.map(({ id }) => id));
  const leftOut = new Set([
    ...present.requirements
      .filter(({ id, was }) => before.report.run.partial && ![id, ...was].some((known) => earlierIds.has(known)))
      .map(({ id }) => id),
    ...differences.filter(({ kind }) => now.report.run.partial && kind === 'removed').map(({ id }) => id),
  ]);
  const reasons = new Map(now.report.removed.map(({ id, reason }) => [id, reason]));
  return listing(differences.filter(({ id }) => !leftOut.has(id)))
    .filter(({ shownWith }) => shownWith === undefined)
    .map((change) => (change.kind === 'removed' ? { ...change, reason: reasons.get(change.id) } : change));
}
