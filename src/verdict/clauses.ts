import { broke, type CheckResult } from '../model/check.ts';
import type { Clause } from '../model/report.ts';
import type { Requirement } from '../model/requirement.ts';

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
  if (!check.covers || broke(check.outcome)) return check;
  const texts = [requirement.text, ...requirement.clauses].map(bare);
  const lost = check.covers.find((quote) => !bare(quote) || !texts.some((text) => text.includes(bare(quote))));
  if (lost === undefined) return check;
  const message = `It covers "${lost}", which ${requirement.id} does not say. Nearest: "${nearestSentence(lost, requirement)}"`;
  return { ...check, outcome: 'error', error: { message, file: check.file, line: check.line } };
}

/** Each word and sign between spaces, so that "log" is not found in "catalog". */
const spaced = (text: string): string => ` ${text.match(/[\p{L}\p{M}\p{N}]+|\S/gu)?.join(' ')} `;

/** The clauses that hold a quote. One that no clause holds may span several, and claims those that lie wholly in it. */
function clausesQuoted(quote: string, clauses: string[]): string[] {
  const readings = [
    (clause: string) => spaced(clause).includes(spaced(quote)),
    (clause: string) => clause.includes(quote),
    (clause: string) => spaced(quote).includes(spaced(clause)),
  ];
  return readings.map((holds) => clauses.filter((clause) => holds(bare(clause)))).find(({ length }) => length) ?? [];
}

export function judgeClauses({ clauses }: Requirement, checks: CheckResult[]): Clause[] {
  const claims = checks.map(({ covers, outcome }) => ({
    outcome,
    claimed: covers?.flatMap((quote) => clausesQuoted(bare(quote), clauses)),
  }));
  return clauses.map((text) => {
    const outcomes = claims.filter(({ claimed }) => claimed?.includes(text) ?? true).map(({ outcome }) => outcome);
    return { text, state: outcomes.some(broke) ? 'failing' : outcomes.includes('pass') ? 'proven' : 'unproven' };
  });
}
