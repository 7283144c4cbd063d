import type { Transition } from '../../model/baseline.ts';
import type { Finding } from '../../model/report.ts';

/** The names of these rules say too little to a reader of a page. */
const WORDS: Record<string, string> = {
  regressed: 'got worse',
  stale: 'text changed',
  uncovered: 'clause no longer proven',
  unlinked: 'taken out of a parent or decision',
  noted: 'a change',
  'blocked-failure': 'failed while blocked',
  'rules-eased': 'config asks for less',
  'guard-eased': 'safeguard eased',
  'proof-updated': 'package of checks updated',
  'unbound-failure': 'failed test names no requirement',
  'baseline-behind': 'not yet recorded',
} satisfies Partial<Record<Transition['rule'] | Finding['rule'], string>>;

/** What a rule of the gate found. */
export const ruleWords = (rule: string): string => WORDS[rule] ?? rule.replace('-', ' ');
