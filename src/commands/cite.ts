import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { RunOptions } from '../inputs/options.ts';
import type { VerifiedCitation } from '../model/citation.ts';
import type { EarlierText } from '../model/cited-text.ts';
import { clauseNumber, splitClause } from '../model/clause-number.ts';
import { problem, Refusal, warning } from '../model/diagnostic.ts';
import { requirementNamed } from '../model/requirement-named.ts';
import { markdownLink } from '../outputs/wording/markdown-text.ts';
import { evaluate } from '../pipeline/evaluate.ts';
import { shownEarlierTexts } from '../pipeline/shown-history.ts';
import { readProjectText } from '../platform/project-files.ts';
import { citationUrl, citationVerifier } from '../verdict/citations/verify.ts';
import { command } from './command.ts';
import { readWithAdvice } from './read-project.ts';

const LARGEST_REVIEW = 16 * 2 ** 20;
const SPEC_HISTORY = { commits: 500, bytes: 8 * 2 ** 20 };

/** Judging no results gives the former and removed IDs just as the site's permalinks have them. */
async function readCitable(options: RunOptions) {
  const results = async () => ({ results: [], checkFiles: [], diagnostics: [] });
  const { project, report, judged } = await evaluate({ ...(await readWithAdvice(options)), results }, options);
  if (!judged) throw new Refusal(...report.diagnostics);
  // A report leaves out a former ID that another requirement now has.
  const requirements = [...report.requirements, ...(report.excluded ?? [])].map((one) => ({
    ...one,
    clauses: 'clauses' in one ? one.clauses : [],
    was: [...new Set([...one.was, ...(project.baseline?.get(one.id)?.was ?? [])])],
  }));
  return { project, requirements, removed: report.removed, siteUrl: project.config.site.url };
}

/** A review may lie outside the project, and is named from the working folder. */
async function readReview(file: string): Promise<string> {
  const real = existsSync(file) ? realpathSync(file) : path.resolve(file);
  const review = await (file === '-'
    ? text(process.stdin)
    : readProjectText(path.dirname(real), path.basename(real), LARGEST_REVIEW));
  // No link would be found in it, which must not pass for "none is dead".
  if (review.includes('\0')) throw new Refusal(problem('not-utf8', `${file} is not UTF-8 text.`, 'Save it as UTF-8.'));
  return review;
}

export const verifyCitations = command('cite', async ({ filters: files = [], ...options }) => {
  const citable = await readCitable(options);
  const reviews: { file: string; review: string }[] = [];
  for (const file of files) reviews.push({ file, review: await readReview(file) });
  function verifyAll(earlier: EarlierText[]): VerifiedCitation[] {
    const verifyText = citationVerifier({ ...citable, earlier });
    return reviews.flatMap(({ file, review }) => verifyText(file, review));
  }
  const citations = verifyAll([]);
  // The history is slow to read, and adds nothing to a citation that is current.
  const needsHistory = citations.some(({ state }) => state !== 'current' && state !== 'unpinned');
  return needsHistory ? verifyAll(await shownEarlierTexts(citable, SPEC_HISTORY)) : citations;
});

export const cite = command('cite', async ({ filters: ids = [], ...options }) => {
  const { requirements, siteUrl } = await readCitable(options);
  const citations = ids.map((given) => {
    const { id: named, clause = '' } = splitClause(given);
    const requirement = requirementNamed(named, requirements);
    const { id, hash, clauses } = requirement;
    if (clause && !clauses[(clauseNumber(clause) ?? 0) - 1]) {
      const hint = `\`upheld explain ${id}\` numbers its clauses.`;
      throw new Refusal(problem('unknown-id', `${id} has no clause ${clause}.`, hint));
    }
    const link = citationUrl(requirement, siteUrl, clauseNumber(clause));
    return { id, hash, link, markdown: markdownLink(id.replaceAll('_', '\\_') + clause, link) };
  });
  const hint = 'Set `site.url` in upheld.yaml for one that works anywhere.';
  const diagnostics = siteUrl ? [] : [warning('no-site-url', "The link is relative to the site's root.", hint)];
  return { citations, diagnostics };
});
