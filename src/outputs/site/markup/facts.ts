import { clauseAnchor } from '../../../model/cited-text.ts';
import { matrixQuery, permalinkOf } from '../addresses.ts';
import { isJudged, type ShownRequirement } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { repositoryPlace, requirementLink, sourcePlace } from './links.ts';
import { markup, type Markup, type Value } from './markup.ts';
import { annotatedNote } from './standing.ts';

function fact<Item>(name: string, items: Item[] | undefined, show: (item: Item) => Markup, note?: Value) {
  return !!items?.length && markup`<dt>${name}</dt><dd>${items.map(show)}${note}</dd>`;
}

/** What a requirement is related to, and where it is written. */
export function facts(page: SitePage, requirement: ShownRequirement) {
  const { id, hash, owner, tags, was, refines } = requirement;
  const { site, root } = page;
  const judged = isJudged(requirement) ? requirement : undefined;
  const link = (other: string) => requirementLink(page, other);
  const filter = (name: string) => (value: string) =>
    markup`<a href="${root}${matrixQuery({ [name]: value })}">${value}</a>`;
  const tagged = (name: string, role: string) =>
    fact(
      name,
      judged?.codeTags.filter((tag) => tag.role === role),
      (tag) => repositoryPlace(page, tag),
    );
  // A link to an only clause would say no more than one to its requirement.
  const clauseNumbers = judged && judged.clauses.length > 1 ? judged.clauses.map((_, index) => index + 1) : [];
  const clauseLink = (number: number) =>
    markup`<span class="upheld-clause-link"><a href="#${clauseAnchor(id, number)}">Clause ${number}</a>
      <button class="upheld-cite upheld-scripted" data-number="${number}"
        aria-label="Copy citation of clause ${number}" title="Copy citation"></button></span>`;
  return markup`<dl class="upheld-facts">
    ${fact('Refines', refines, link, annotatedNote(requirement, 'refines'))}
    ${fact('Refined by', judged?.children, link)}
    ${fact('Referred to by', site.referrers.get(id), link)}
    ${tagged('Implemented in', 'implements')}
    ${tagged('Tested in', 'verifies')}
    ${fact('Owner', owner ? [owner] : [], filter('owner'), annotatedNote(requirement, 'owner'))}
    ${fact('Tags', tags, filter('tag'), annotatedNote(requirement, 'tags'))}
    ${fact('Formerly', was, (former) => markup`<span>${former}</span>`)}
    ${fact('This ID was also used for', site.renamed.get(id), (other) => link(other.id))}
    ${fact('Clauses', clauseNumbers, clauseLink)}
    <dt>Source</dt>
    <dd>${sourcePlace(page, requirement)} <a href="${root}${permalinkOf(requirement, hash)}">Permalink</a></dd>
  </dl>`;
}
