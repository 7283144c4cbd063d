import { broke, type CheckResult } from '../../model/check.ts';
import { clauseNumber } from '../../model/clause-number.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import type { Clause } from '../../model/report.ts';
import type { Requirement } from '../../model/requirement.ts';
import { isBlockedFailure } from '../baseline/check-states.ts';

/** Drops what differs between a quote of the source and the rendered text: markup, wrapping and typography. */
const bare = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/<<([^,>]+)[^>]*>>|\[[^\]]*\]\(#([^)]+)\)|xref:([^[\s]+)\[[^\]]*\]/g, '$1$2$3')
    .replace(/\[([^\]]*)\]\([^)]*\)|(?:link:|https?:)\S+?\[([^\]]+)\]/g, '$1$2')
    .replace(/[*_`+#~^\\\u200b]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s*—\s*| -- /g, '--')
    .replace(/…/g, '...')
    .replace(/\s+/g, ' ')
    .trim();

function nearestSentence(quote: string, { text, clauses }: Requirement): string {
  const words = (sentence: string) => new Set(sentence.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const quoted = [...words(quote)];
  const shared = (sentence: string) => quoted.filter(Set.prototype.has, words(sentence)).length;
  const sentences = [...clauses, ...text.split(/(?<=[.!?]) (?=\p{Lu})/u)];
  return sentences.reduce((best, sentence) => (shared(sentence) > shared(best) ? sentence : best));
}

/** A check that quotes what the requirement no longer says is an error, unless it has already broken. */
export function verifyQuotes(requirement: Requirement, check: CheckResult): CheckResult {
  if (!check.covers || broke(check.outcome) || isBlockedFailure(check)) return check;
  const { text, clauses, flat } = requirement;
  const texts = [text, ...clauses, ...(flat ? [flat.text, ...flat.clauses] : [])].map(bare);
  const isSaid = (quote: string) => {
    const number = clauseNumber(quote);
    if (number !== undefined) return number >= 1 && number <= clauses.length;
    return bare(quote) !== '' && texts.some((one) => one.includes(bare(quote)));
  };
  const lost = check.covers.find((quote) => !isSaid(quote));
  if (lost === undefined) return check;
  const message =
    clauseNumber(lost) === undefined
      ? `Its \`covers\` quotes "${lost}", but ${requirement.id} does not have those words. The nearest sentence is "${nearestSentence(lost, requirement)}"`
      : `It covers clause ${lost}, but ${requirement.id} has ${clauses.length}. \`upheld explain\` numbers them.`;
  return { ...check, outcome: 'error', error: { message, file: check.file, line: check.line } };
}

/** Each word and sign between spaces, so that "log" is not found in "catalog". */
const spaced = (text: string): string => ` ${text.match(/[\p{L}\p{M}\p{N}]+|\S/gu)?.join(' ')} `;

/**
 * The places of the clauses that hold a quote. One that no clause holds may span several, and claims those that lie
 * wholly in it. Each clause comes in every form in which it may be quoted.
 */
function clausesQuoted(quote: string, clauses: string[][]): number[] {
  const readings = [
    (clause: string) => spaced(clause).includes(spaced(quote)),
    (clause: string) => clause.includes(quote),
    (clause: string) => spaced(quote).includes(spaced(clause)),
  ];
  const holding = (holds: (clause: string) => boolean) =>
    clauses.flatMap((forms, index) => (forms.some(holds) ? [index] : []));
  return readings.map(holding).find(({ length }) => length) ?? [];
}

export function judgeClauses(
  { clauses, flat, byClause }: Pick<Requirement, 'clauses' | 'flat' | 'byClause'>,
  checks: CheckResult[],
): Clause[] {
  const reported = checks.find(({ source }) => source === 'report');
  if (reported) {
    const whole = reported.outcome === 'pass' ? 'proven' : broke(reported.outcome) ? 'failing' : 'unproven';
    return clauses.map((text, index) => ({ text, state: reported.reported?.clauses?.[index] ?? whole }));
  }
  let forms: string[][] | undefined;
  const formsOf = (text: string, index: number) => [text, flat?.clauses[index] ?? ''].filter(Boolean).map(bare);
  function named(quote: string): number[] {
    const number = clauseNumber(quote);
    return number === undefined ? clausesQuoted(bare(quote), (forms ??= clauses.map(formsOf))) : [number - 1];
  }
  // A section is no unit that anyone chose to prove at once. Whoever signs it has read all of it, though.
  const provesNoneUnnamed = ({ source }: CheckResult) => byClause && clauses.length > 1 && source !== 'sign-off';
  const claims = checks.map((check) => ({
    outcome: check.outcome,
    claimed: check.covers?.flatMap(named) ?? (provesNoneUnnamed(check) ? [] : undefined),
  }));
  return clauses.map((text, index) => {
    const outcomes = claims.filter(({ claimed }) => claimed?.includes(index) ?? true).map(({ outcome }) => outcome);
    return { text, state: outcomes.some(broke) ? 'failing' : outcomes.includes('pass') ? 'proven' : 'unproven' };
  });
}

/** Warns where quotes prove a demand that none of them names, only because `clauses` is not set to split finely. */
export function wideQuotes(requirement: Requirement, checks: CheckResult[]): Diagnostic[] {
  const quoting = requirement.finerClauses && checks.find(({ covers, outcome }) => covers && outcome === 'pass');
  // A number names a clause as it is cut now, whole.
  if (!quoting || checks.some(({ covers }) => covers?.some(clauseNumber))) return [];
  const unproven = (clauses: Clause[]) => clauses.filter(({ state }) => state === 'unproven').map(({ text }) => text);
  const known = unproven(judgeClauses(requirement, checks)).map(bare);
  const finer = unproven(judgeClauses({ clauses: requirement.finerClauses ?? [] }, checks));
  const unnamed = finer.find((text) => !known.some((clause) => clause.includes(bare(text))));
  if (unnamed === undefined) return [];
  const message = `No check of ${requirement.id} quotes "${unnamed}" in \`covers\`. It shares a clause with a part that is quoted, so it counts as proven.`;
  return [
    warning(
      'wide-quote',
      message,
      'Set `clauses: { split: keyword }` in upheld.yaml, or quote that part too.',
      quoting,
    ),
  ];
}
