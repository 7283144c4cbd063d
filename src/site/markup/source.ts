import { OUTCOME_LOOKS } from '../appearance.ts';
import { highlightLines } from '../highlight.ts';
import type { Page } from '../page.ts';
import { requirementLink } from './links.ts';
import { markup } from './markup.ts';
import { badge } from './status.ts';

export function checkList(page: Page, file: string) {
  const checks = page.site.checksByFile.get(file)?.toSorted((a, b) => a.check.line - b.check.line);
  const items = checks?.map(
    ({ check: { name, line, outcome }, requirement }) => markup`<li class="upheld-line">
      ${badge(OUTCOME_LOOKS[outcome], outcome)} <a class="upheld-name" href="#L${line}">${name}</a>
      ${requirementLink(page, requirement.id)}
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
