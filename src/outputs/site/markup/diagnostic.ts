import { isProblem, type Diagnostic } from '../../../model/diagnostic.ts';
import type { SitePage } from '../page.ts';
import { checkPlace } from './links.ts';
import { markup, withCode } from './markup.ts';
import { label } from './status.ts';

const MOST_IN_A_NOTICE = 5;

/** Warnings that the results may not be those of the files as they are now. */
const OUTDATED = /^(other-commit|report-outdated)$/;

export const diagnosticItem = (page: SitePage, diagnostic: Diagnostic) => markup`
  <p class="upheld-line">
    ${label(isProblem(diagnostic) ? 'failing' : 'partial', `${diagnostic.severity}: ${diagnostic.code}`)}${' '}
    ${diagnostic.file && checkPlace(page, diagnostic)}
  </p>
  <p class="upheld-message">${withCode(diagnostic.message)}</p>
  <p class="upheld-quiet">${withCode(diagnostic.hint)}</p>`;

export const castsDoubt = (diagnostic: Diagnostic): boolean => !isProblem(diagnostic) && OUTDATED.test(diagnostic.code);

function notice(page: SitePage, look: string, lead: string, anchor: string, diagnostics: Diagnostic[]) {
  if (diagnostics.length === 0) return false;
  const items = diagnostics.slice(0, MOST_IN_A_NOTICE).map((one) => markup`<li>${diagnosticItem(page, one)}</li>`);
  return markup`<section class="upheld-notice" data-look="${look}" aria-label="${lead}">
    <p><strong>${lead}</strong> <a href="${page.root}#${anchor}">See all on the overview</a></p>
    <ul class="upheld-list">${items}</ul>
  </section>`;
}

/** What a reader of any page has to know of the run. The overview lists it in full. */
export function runNotices(page: SitePage) {
  const { diagnostics } = page.site.report;
  const [errors, doubts] = [diagnostics.filter(isProblem), diagnostics.filter(castsDoubt)];
  return markup`
    ${notice(page, 'failing', 'This run has errors, so the page may be incomplete.', 'upheld-diagnostics', errors)}
    ${notice(page, 'partial', 'These results may be out of date.', 'upheld-doubts', doubts)}`;
}
