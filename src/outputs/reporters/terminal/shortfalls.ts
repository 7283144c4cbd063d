import type { CheckResult } from '../../../model/check.ts';
import type { JudgedRequirement, Report } from '../../../model/report.ts';
import { checkLines, placeSuffix } from './check-lines.ts';
import { capped, indent, itemSection, number, type Paint, statusLabel } from '../../wording/layout.ts';
import { describeNextSteps, describeStandings } from '../../wording/targets.ts';
import { oneLine } from '../../wording/plain-text.ts';
import {
  captionOf,
  describeWaiver,
  isBlocked,
  requirementOf,
  shortOfPass,
  standingFindings,
} from '../../wording/wording.ts';

const SHOWN_REQUIREMENTS = 20;
const SHOWN_UNCHECKED = 8;
const SHOWN_DETAILS = 5;

/** The reasons that a check's own lines don't already give. */
const OTHER_REASONS = new Set(['stale', 'uncovered', 'child', 'known-gap', 'unchecked']);

export function requirementHeading(requirement: JudgedRequirement, paint: Paint): string {
  const { id, level } = requirement;
  const name = `${paint.bold(oneLine(id))}${level ? ` (${level})` : ''}  ${oneLine(captionOf(requirement), 100)}`;
  return `${statusLabel(requirement, paint)}  ${name}${placeSuffix(requirement, paint)}`;
}

function describe(requirement: JudgedRequirement, paint: Paint): string[] {
  const worstFirst = ['fail', 'error', 'blocked', 'missing', 'partial'];
  const hasNew = ({ failures = [] }: CheckResult) => failures.some(({ state }) => state === 'new');
  const checks = worstFirst
    .flatMap((wanted) => requirement.checks.filter(({ outcome }) => outcome === wanted))
    .sort((a, b) => Number(hasNew(b)) - Number(hasNew(a)));
  const reasons = requirement.reasons.filter(({ kind }) => !checks.length || OTHER_REASONS.has(kind));
  const nextStep = describeNextSteps(requirement);
  return [
    requirementHeading(requirement, paint),
    ...indent([
      ...[describeStandings(requirement)].filter(Boolean),
      ...capped(checks, SHOWN_DETAILS, (check) => checkLines(check, [], SHOWN_DETAILS, paint)),
      ...capped(reasons, SHOWN_DETAILS, ({ kind, message }) => `${kind}: ${oneLine(message)}`),
      ...requirement.waivers.map((waiver) => paint.yellow(oneLine(describeWaiver(waiver)))),
      ...(nextStep ? [oneLine(nextStep)] : []),
    ]),
  ];
}

/** What did not pass, in three blocks: what fell short, what was blocked, and what merely has no check yet. */
export function shortfallBlocks(report: Report, paint: Paint): string[][] {
  const gated = new Set(standingFindings(report).map(requirementOf));
  const isUnchecked = ({ id, reasons, checks, waivers }: JudgedRequirement) =>
    reasons.every(({ kind }) => kind === 'unchecked') && !checks.length && !waivers.length && !gated.has(id);
  // A new regression must not be pushed past the cap by failures that the baseline already holds.
  const short = shortOfPass(report).sort((a, b) => Number(gated.has(b.id)) - Number(gated.has(a.id)));

  const block = (title: string, members: JudgedRequirement[], limit: number, render: typeof describe) =>
    itemSection(`${title} (${number(members.length)})`, members, limit, (one) => render(one, paint), paint);
  const others = short.filter((requirement) => !isBlocked(requirement) && !isUnchecked(requirement));
  return [
    block('Not passing', others, SHOWN_REQUIREMENTS, describe),
    block('Blocked by the environment', short.filter(isBlocked), SHOWN_REQUIREMENTS, describe),
    block('No check yet', short.filter(isUnchecked), SHOWN_UNCHECKED, (each) => [requirementHeading(each, paint)]),
  ];
}
