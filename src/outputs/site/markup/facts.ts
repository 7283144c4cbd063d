import { clauseAnchor } from '../../../model/cited-text.ts';
import type { Place } from '../../../model/diagnostic.ts';
import { groupBy, groupPairs } from '../../../model/group-by.ts';
import { memoize } from '../../../model/memoize.ts';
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
    const parts = [one.owner && `owner ${one.owner}`, one.tags && `tags ${one.tags.join(', ')}`];
    return [[parts.filter(Boolean).join(', '), targetTitle(page, name)] as const];
  });
  return capped([...groupPairs(all)], 5, ([text, titles]) => saidOf(text, titles));
}

const citeButton = memoize(
  (clause: number) => markup`<button class="upheld-cite upheld-scripted" data-number="${clause}"
    aria-label="Copy citation of clause ${clause}" title="Copy citation"></button>`,
);

/** What a requirement is related to, and where it is written. */
export function facts(page: SitePage, requirement: ShownRequirement) {
  const { id, hash, owner, tags, was, refines } = requirement;
  const { site, root } = page;
  const judged = isJudged(requirement) ? requirement : undefined;
  const link = (other: string) => requirementLink(page, other);
  const filter = (name: string) => (value: string) =>
    markup`<a href="${root}${matrixQuery({ [name]: value })}">${value}</a>`;
  const tagged = groupBy(judged?.codeTags ?? [], ({ role }) => role);
  const place = (tag: Place) => repositoryPlace(page, tag);
  // A link to an only clause would say no more than one to its requirement.
  const clauseNumbers = judged && judged.clauses.length > 1 ? judged.clauses.map((_, index) => index + 1) : [];
  const clauseLink = (number: number) =>
    markup`<span class="upheld-clause-link"><a href="#${clauseAnchor(id, number)}">Clause ${number}</a>${citeButton(number)}</span>`;
  return markup`<dl class="upheld-facts">
    ${fact('Refines', refines, link, annotatedNote(requirement, 'refines'))}
    ${fact('Refined by', judged?.children, link)}
    ${fact('Referred to by', site.referrers.get(id), link)}
    ${fact('Implemented in', tagged.get('implements'), place)}
    ${fact('Tested in', tagged.get('verifies'), place)}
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
