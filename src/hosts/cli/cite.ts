import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { type Citable, citationUrl, citationVerifier, readCitable } from '../../commands/cite.ts';
import { readProjectText } from '../../platform/project-files.ts';
import type { VerifiedCitation } from '../../model/citation.ts';
import { problem, Refusal, warning } from '../../model/diagnostic.ts';
import { renderCitations } from '../../outputs/reporters/terminal/citations.ts';
import { markdownLink } from '../../outputs/wording/markdown-text.ts';
import { type Flags, runOptions } from './flags.ts';
import { print, printDiagnostics, printJson, styleOf } from './output.ts';
import { requirementNamed } from '../../model/requirement-named.ts';

const LARGEST_REVIEW = 16 * 2 ** 20;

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

async function verify(files: string[], citable: Citable, json = false): Promise<number> {
  const verifyText = citationVerifier(citable);
  let citations: VerifiedCitation[] = [];
  for (const file of files) citations = citations.concat(verifyText(file, await readReview(file)));
  if (json) printJson({ version: 1, citations });
  else print(process.stdout, renderCitations(citations, styleOf(process.stdout)));
  return citations.some(({ state }) => state === 'dead' || state === 'outdated') ? 1 : 0;
}

function cite(ids: string[], { requirements, siteUrl }: Citable, json = false): number {
  const citations = ids.map((given) => {
    const requirement = requirementNamed(given, requirements);
    const { id, hash } = requirement;
    const link = citationUrl(requirement, siteUrl);
    return { id, hash, link, markdown: markdownLink(id.replaceAll('_', '\\_'), link) };
  });
  if (!siteUrl) {
    const hint = 'Set `site.url` in upheld.yaml for one that works anywhere.';
    printDiagnostics([warning('no-site-url', "The link is relative to the site's root.", hint)]);
  }
  if (json) printJson({ version: 1, citations });
  else for (const { markdown } of citations) print(process.stdout, markdown);
  return 0;
}

export async function run({ verify: verifying, ...flags }: Flags & { verify?: true }, args: string[]): Promise<number> {
  const citable = await readCitable(runOptions(flags));
  return verifying ? verify(args, citable, flags.json) : cite(args, citable, flags.json);
}
