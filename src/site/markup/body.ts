import type { Document, Segment } from '../../model/document.ts';
import { CITED_HASH_LENGTH } from '../../model/permalink.ts';
import type { JudgedRequirement } from '../../model/report.ts';
import { lookOf } from '../appearance.ts';
import type { Page } from '../page.ts';
import { markup } from './markup.ts';
import { requirementFooter, requirementHeader } from './requirement.ts';

type Slot = Exclude<Segment, string>;

const startTag = (tag: string, requirement: JudgedRequirement) =>
  markup`<${tag} id="${requirement.id}" class="upheld-requirement" data-status="${requirement.status}"
    data-look="${lookOf(requirement)}" data-hash="${requirement.hash.slice(0, CITED_HASH_LENGTH)}">`;

function clauseTag({ clauses }: JudgedRequirement, index: number, isLast: boolean) {
  const state = clauses[index]?.state ?? 'unproven';
  // Where no clause is proven, underlining each would only make the text harder to read.
  const standsOut = state === 'failing' || (state === 'unproven' && clauses.some((other) => other.state !== state));
  return markup`<span class="upheld-clause${standsOut && ' upheld-underlined'}${isLast && ' upheld-marked'}"
    data-clause="${state}" title="This clause is ${state}">`;
}

/** A report that is invalid may lack a requirement, which then shows as the plain text that it is. */
const unjudged = (slot: Slot) =>
  slot.slot === 'open' ? markup`<${slot.tag} id="${slot.requirement}">` : slot.slot === 'clause' && markup`<span>`;

/** A document's body with its slots filled. */
export function documentBody(page: Page, document: Document) {
  const lastOfClause = new Map<string, Slot>();
  const phrases = new Set<string>();
  for (const slot of document.body) {
    if (typeof slot === 'string') continue;
    if (slot.slot === 'clause') lastOfClause.set(`${slot.clause} ${slot.requirement}`, slot);
    if (slot.slot === 'open' && slot.tag === 'span') phrases.add(slot.requirement);
  }

  function fill(slot: Slot) {
    const requirement = page.site.requirements.get(slot.requirement);
    if (!requirement) return unjudged(slot);
    switch (slot.slot) {
      case 'open':
        return startTag(slot.tag, requirement);
      case 'header':
        return requirementHeader(page, document, requirement);
      case 'clause':
        return clauseTag(requirement, slot.clause, lastOfClause.get(`${slot.clause} ${slot.requirement}`) === slot);
      case 'footer':
        return requirementFooter(page, requirement, phrases.has(requirement.id));
    }
  }
  return markup`${document.body.map((segment) => (typeof segment === 'string' ? { html: segment } : fill(segment)))}`;
}
