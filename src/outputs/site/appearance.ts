import type { Outcome } from '../../model/check.ts';
import type { ExcludedRequirement, Exclusion, Gate, JudgedDecision } from '../../model/report.ts';
import type { JudgedRequirement, Report, Standing } from '../../model/report.ts';
import { isWaived as hasWaivers } from '../../model/targets.ts';
import { number } from '../wording/layout.ts';
import { describeCounts, headline } from '../wording/wording.ts';

/** The looks of a status, best first. A failed gap never looks unchecked, nor a person's word like a check. */
export const STATUS_LOOKS = ['pass', 'signed', 'partial', 'gap', 'failing'] as const;
export type RequirementLook = (typeof STATUS_LOOKS)[number] | 'excluded';
export type Tally = Record<RequirementLook, number>;

/** A shape and a colour. */
export type Look = RequirementLook | 'waived' | 'holds';

export type ShownRequirement = JudgedRequirement | ExcludedRequirement;
type AnyStanding = Standing | ExcludedRequirement | { excluded: Exclusion };

export const isJudged = (requirement: ShownRequirement): requirement is JudgedRequirement => 'status' in requirement;

export function lookOf(standing: AnyStanding): RequirementLook {
  if (!('status' in standing)) return 'excluded';
  return standing.failing ? 'failing' : standing.signed ? 'signed' : standing.status;
}

/** One that applies nowhere is excluded on each target. */
export const standingOn = (requirement: ShownRequirement, target: string): AnyStanding =>
  requirement.targets?.[target] ?? requirement;

const WORDS: Partial<Record<Look, string>> = { failing: 'gap: failing', signed: 'pass: signed off' };
export const wordOf = (look: Look): string => WORDS[look] ?? look;

export const isWaived = (requirement: ShownRequirement): boolean => isJudged(requirement) && hasWaivers(requirement);

export function tally(standings: AnyStanding[]): Tally {
  const counts = { pass: 0, signed: 0, partial: 0, gap: 0, failing: 0, excluded: 0 };
  for (const standing of standings) counts[lookOf(standing)]++;
  return counts;
}

export const passesOf = ({ pass, signed }: Tally): number => pass + signed;

/** How many apply. */
export const totalOf = (counts: Tally): number => passesOf(counts) + counts.partial + counts.gap + counts.failing;

/** Green is kept for "all". */
export function lookOfTally(counts: Tally): Look {
  if (counts.failing) return 'failing';
  if (passesOf(counts) + counts.partial === 0) return 'gap';
  return passesOf(counts) < totalOf(counts) ? 'partial' : counts.pass > 0 ? 'pass' : 'signed';
}

export function describeTally(counts: Tally): string {
  const { signed, partial, gap, failing, excluded } = counts;
  return [
    describeCounts({ pass: passesOf(counts), signed, partial, gap: gap + failing }),
    failing > 0 ? ` (${number(failing)} failing)` : '',
    excluded > 0 ? `, ${number(excluded)} excluded` : '',
  ].join('');
}

export const OUTCOME_LOOKS: Record<Outcome, Look> = {
  pass: 'pass',
  partial: 'partial',
  missing: 'gap',
  blocked: 'gap',
  fail: 'failing',
  error: 'failing',
};

export const DECISION_LOOKS: Record<JudgedDecision['verdict'], Look> = {
  go: 'pass',
  'go-with-waivers': 'waived',
  waiting: 'partial',
  'no-go': 'failing',
};

/** A gate that holds says only that nothing got worse, so it does not get the colour of a pass. */
const GATE_LOOKS: Record<Gate['verdict'], Look> = {
  holds: 'holds',
  fails: 'failing',
  'cannot-tell': 'partial',
  invalid: 'failing',
  'not-judged': 'gap',
};

/** A gate that holds only by a waiver, or only for some requirements, must not look like one that simply holds. */
export function gateAppearance(report: Report): { look: Look; word: string } {
  const { verdict } = report.gate;
  if (verdict !== 'holds' || headline(report).tone === 'good') {
    return { look: GATE_LOOKS[verdict], word: verdict.replace('-', ' ') };
  }
  return report.run.partial
    ? { look: 'partial', word: 'holds for part of the spec' }
    : { look: 'waived', word: 'holds with waivers' };
}
