import type { Reading } from '../../../model/config.ts';

const MUST = ['MUST', 'SHALL', 'REQUIRED'];
const SHOULD = ['SHOULD', 'RECOMMENDED'];
const MAY = ['MAY', 'OPTIONAL'];

function anyOf(words: string[]): RegExp {
  const sources = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+'));
  const longestFirst = sources.sort((one, other) => other.length - one.length).join('|');
  return new RegExp(String.raw`(?<![\p{Script=Latin}\d_])(?:${longestFirst})(?![\p{Script=Latin}\d_])`, 'u');
}

/** How text is cut into clauses. */
export interface ClauseRules {
  /** Makes a sentence a clause. */
  keyword: RegExp;
  /** Those, and the weaker keywords. */
  anyKeyword: RegExp;
  levels: Record<'must' | 'should' | 'may', RegExp>;
  /** Absent where `clauses` is not set, and then only sentences with a keyword count. */
  split?: 'sentence' | 'keyword' | undefined;
}

export function clauseRules(clauses?: Reading['clauses']): ClauseRules {
  const own = clauses?.keywords?.map((word) => word.normalize('NFC').trim()) ?? [];
  const like = (words: string[]) => own.filter((word) => words.includes(word.toUpperCase().replace(/ NOT$|^NOT /, '')));
  const [should, may] = [like(SHOULD), like(MAY)];
  const must = own.filter((word) => !should.includes(word) && !may.includes(word));
  return {
    keyword: anyOf([...MUST, ...own]),
    anyKeyword: anyOf([...MUST, ...SHOULD, ...MAY, ...own]),
    levels: { must: anyOf([...MUST, ...must]), should: anyOf([...SHOULD, ...should]), may: anyOf([...MAY, ...may]) },
    split: clauses && (clauses.split ?? 'sentence'),
  };
}

/** The sentence by which a spec says what its keywords mean, which demands nothing. */
export const definesKeywords = (sentence: string): boolean =>
  /\bkey ?words?\b|\binterpreted\b/i.test(sentence) &&
  [MUST, SHOULD, MAY].every((words) => words.some((word) => sentence.includes(word)));
