import { clauseAnchor } from '../../../model/cited-text.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { JudgedRequirement } from '../../../model/report.ts';
import { saidOf } from '../../../model/targets.ts';
import { capped } from '../../wording/layout.ts';
import { targetTitle } from './status.ts';
import { matrixQuery, permalinkOf } from '../addresses.ts';
import { isJudged, type ShownRequirement } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { repositoryPlace, requirementLink, sourcePlace } from './links.ts';
import { markup, type Markup, type Value } from './markup.ts';
import { annotatedNote } from './standing.ts';

function fact<Item>(name: string, items: Item[] | undefined, show: (item: Item) => Markup, note?: Value) {
  return !!items?.length && markup`<dt>${name}</dt><dd>${items.map(show)}${note}</dd>`;
}

/** The owners and tags that `annotate` sets for some targets only. */
function ownAttributes(page: SitePage, requirement: JudgedRequirement | undefined): string[] {
  const all = Object.entries(requirement?.targets ?? {}).flatMap(([name, one]) => {
    if (!('status' in one) || !(one.owner ?? one.tags)) return [];
    const text = [one.owner && `owner ${one.owner}`, one.tags && `tags ${one.tags.join(', ')}`]
      .filter(Boolean)
      .join(', ');
    return { text, title: targetTitle(page, name) };
  });
  return capped([...groupBy(all, ({ text }) => text)], 5, ([text, group]) =>
    saidOf(
      text,
      group.map(({ title }) => title),
    ),
  );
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
    ${fact('On single targets', ownAttributes(page, judged), (text) => markup`<span>${text}</span>`)}
    ${fact('Formerly', was, (former) => markup`<span>${former}</span>`)}
    ${fact('This ID was also used for', site.renamed.get(id), (other) => link(other.id))}
    ${fact('Clauses', clauseNumbers, clauseLink)}
    <dt>Source</dt>
    <dd>${sourcePlace(page, requirement)} <a href="${root}${permalinkOf(requirement, hash)}">Permalink</a></dd>
  </dl>`;
}
