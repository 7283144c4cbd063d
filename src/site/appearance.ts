import type { Outcome } from '../model/check.ts';
import type { Gate, JudgedDecision, JudgedRequirement, Report } from '../model/report.ts';

/** A shape and a colour. A gap that failed has its own, so that it never looks like one that is merely unchecked. */
export type Look = 'pass' | 'partial' | 'gap' | 'failing' | 'waived' | 'holds';

export const STATUS_LOOKS = ['pass', 'partial', 'gap', 'failing'] as const;
export type StatusLook = (typeof STATUS_LOOKS)[number];
export type Tally = Record<StatusLook, number>;

export const lookOf = ({ failing, status }: JudgedRequirement): StatusLook => (failing ? 'failing' : status);

export const wordOf = (look: StatusLook): string => (look === 'failing' ? 'gap: failing' : look);

export const isWaived = ({ waivers }: JudgedRequirement): boolean => waivers.some(({ state }) => state === 'active');

export function tally(requirements: JudgedRequirement[]): Tally {
  const counts = { pass: 0, partial: 0, gap: 0, failing: 0 };
  for (const requirement of requirements) counts[lookOf(requirement)]++;
  return counts;
}

export const totalOf = ({ pass, partial, gap, failing }: Tally): number => pass + partial + gap + failing;

export const describeTally = ({ pass, partial, gap, failing }: Tally): string =>
  `${pass} pass, ${partial} partial, ${gap + failing} gap${failing ? ` (${failing} failing)` : ''}`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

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
export function gateAppearance({ gate, run }: Report): { look: Look; word: string } {
  if (gate.verdict === 'holds' && run.partial) return { look: 'partial', word: 'holds for a part of the spec' };
  if (gate.verdict === 'holds' && gate.findings.some(({ lifted }) => lifted?.by === 'waiver')) {
    return { look: 'waived', word: 'holds with waivers' };
  }
  return { look: GATE_LOOKS[gate.verdict], word: gate.verdict.replace('-', ' ') };
}
