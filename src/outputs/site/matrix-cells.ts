import type { Exclusion, JudgedRequirement } from '../../model/report.ts';
import { leastHeld } from '../../model/subjects.ts';
import { exclusionOn, viewerOf } from '../../model/targets.ts';
import { reportedMark } from '../wording/targets.ts';
import { isWebAddress } from './addresses.ts';
import { isJudged, isWaived, lookOf, type RequirementLook, type ShownRequirement } from './appearance.ts';
import { startOf } from './excerpt.ts';
import { peopleOf } from './owners.ts';

const REASON_LENGTH = 200;

/** A requirement on one target, or on all together. */
export interface Cell {
  look: RequirementLook;
  reason: string;
  /** How many checks passed, of how many. */
  checks: [number, number];
  /** How many subjects held, of how many. */
  subjects?: [number, number];
  /** Its owner, then whoever has to sign it. */
  people?: string[];
  tags?: string[];
  waived?: true;
  /** What another project's report adds to the status. */
  mark?: string;
  /** The requirement on that project's site, where it falls short there. */
  href?: string;
}

const some = (items: string[]) => (items.length > 0 ? items : undefined);

const excludedCell = ({ owner, tags }: ShownRequirement, { reason }: Exclusion): Cell => ({
  look: 'excluded',
  reason: startOf(reason, REASON_LENGTH),
  checks: [0, 0],
  people: owner ? [owner] : undefined,
  tags: some(tags),
});

function judgedCell(requirement: JudgedRequirement): Cell {
  const { reasons, checks, tags, targets } = requirement;
  const reported = targets ? undefined : checks.find(({ source }) => source === 'report');
  const named = reasons[0]?.message.replace(/^"/, 'The check "');
  const worst = startOf(named ?? reported?.reported?.caveats?.join(' ') ?? '', REASON_LENGTH);
  // A clause is unproven because its check falls short, which the first reason has said.
  const hasMore = reasons.slice(1).some(({ kind }) => kind !== 'uncovered');
  const subjects = targets ? undefined : leastHeld(checks);
  const mark = reported && reportedMark(reported);
  const href = reported?.reported?.url;
  return {
    look: lookOf(requirement),
    reason: hasMore ? `${worst.replace(/\.?$/, '.')} Open the requirement to see what else it lacks.` : worst,
    checks: [checks.filter(({ outcome }) => outcome === 'pass').length, checks.length],
    subjects: subjects && [subjects.held, subjects.total],
    people: some(peopleOf(requirement)),
    tags: some(tags),
    waived: isWaived(requirement) || undefined,
    mark,
    href: reported?.outcome !== 'pass' && isWebAddress(href) ? href : undefined,
  };
}

export const cellOf = (requirement: ShownRequirement): Cell =>
  isJudged(requirement) ? judgedCell(requirement) : excludedCell(requirement, requirement);

/** Each distinct cell once, and for each target the place of its cell. */
export function targetCells(requirement: ShownRequirement, targets: string[]): { cells: Cell[]; on: number[] } {
  const seenOn = isJudged(requirement) ? viewerOf(requirement) : undefined;
  const places = new Map<string, number>();
  const cells: Cell[] = [];
  const on = targets.map((name) => {
    const exclusion = exclusionOn(requirement, name);
    const cell = exclusion ? excludedCell(requirement, exclusion) : cellOf(seenOn?.(name) ?? requirement);
    const key = JSON.stringify(cell);
    if (!places.has(key)) places.set(key, cells.push(cell) - 1);
    return places.get(key) as number;
  });
  return { cells, on };
}
