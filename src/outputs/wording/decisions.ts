import type { JudgedDecision, Report } from '../../model/report.ts';
import { describeTakenOnTrust } from './wording.ts';

const ANSWERS: Record<JudgedDecision['verdict'], [answer: string, meaning: string]> = {
  'no-go': ['No-go', 'A check has failed for a requirement that this decision needs.'],
  waiting: [
    'Waiting',
    'The team cannot go ahead with this yet, because some requirements that it needs are not proven.',
  ],
  'go-with-waivers': [
    'Go, with waivers',
    'Some requirements are not met, but an approver has allowed that for a time.',
  ],
  go: ['Go', 'Every requirement of this decision has the status that it needs.'],
};

const WORST_FIRST: JudgedDecision['verdict'][] = ['no-go', 'waiting', 'go-with-waivers', 'go'];

export const worstDecisionsFirst = (decisions: JudgedDecision[]): JudgedDecision[] =>
  decisions.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));

/** The largest line of a page is the worst news: a decision, unless all may go ahead and the gate does not hold. */
export function leadingDecision({ decisions, gate }: Report) {
  const [worst, ...others] = worstDecisionsFirst(decisions);
  const mayGo = worst?.verdict.startsWith('go');
  if (!worst || (mayGo && gate.verdict !== 'holds')) return undefined;
  const [answer, meaning] = ANSWERS[worst.verdict];
  const trusted = mayGo && describeTakenOnTrust(worst);
  return { worst, others, answer, meaning: trusted ? `${meaning} That counts ${trusted}.` : meaning };
}
