import { OUTCOME_LOOKS } from '../appearance.ts';
import { highlightLines } from '../../../platform/highlight/script.ts';
import type { PageOf, SitePage } from '../page.ts';
import { requirementLink } from './links.ts';
import { markup } from './markup.ts';
import { badge, targetLabel } from './status.ts';

export function hostedNote({ site: { repository, uncommitted, report }, file }: PageOf<'source'>) {
  if (!repository) return markup``;
  const commit = report.run.commit?.slice(0, 7);
  const note = uncommitted?.has(file)
    ? `This is the file as it ran. It differs from the version in commit ${commit}.`
    : markup`<a href="${repository.file({ file })}">In the repository at ${commit}</a>`;
  return markup`<p class="upheld-run">${note}</p>`;
}

export function checkList(page: SitePage, file: string) {
  const checks = page.site.checksByFile.get(file)?.toSorted((a, b) => a.check.line - b.check.line);
  const items = checks?.map(
    ({ check: { name, line, outcome, target }, requirement }) => markup`<li class="upheld-line">
      ${badge(OUTCOME_LOOKS[outcome], outcome)} <a class="upheld-name" href="#L${line}">${name}</a>
      ${targetLabel(page, target)} ${requirementLink(page, requirement.id)}
    </li>`,
  );
  return markup`${items && markup`<ul class="upheld-card upheld-list" aria-label="Checks">${items}</ul>`}`;
}

/** The numbers stay out of the tab order, since the list of checks leads to each. */
export const numberedLines = (source: string) =>
  markup`${highlightLines(source).map(
    (html, index) => markup`<span id="L${index + 1}">
      <a href="#L${index + 1}" tabindex="-1" aria-hidden="true">${index + 1}</a>${{ html }}${'\n'}
    </span>`,
  )}`;
