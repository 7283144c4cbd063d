import { clauseAnchor } from '../../../model/cited-text.ts';
import type { Document, Segment } from '../../../model/document.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { JudgedRequirement } from '../../../model/report.ts';
import { shortHash } from '../addresses.ts';
import { isJudged, lookOf, type ShownRequirement } from '../appearance.ts';
import type { SitePage } from '../page.ts';
import { formerIdsOf } from '../site.ts';
import { markup } from './markup.ts';
import { requirementFooter, requirementHeader } from './requirement.ts';

type Slot = Exclude<Segment, string>;

const optional = (name: string, value: string | undefined) => value && markup` data-${name}="${value}"`;

/** What a citation's script needs is set only where it applies. */
function startTag({ site }: SitePage, tag: string, requirement: ShownRequirement) {
  const { id, hash, formerHash, level, permalinkFolder } = requirement;
  return markup`<${tag} id="${id}" class="upheld-requirement"
    data-status="${isJudged(requirement) ? requirement.status : 'excluded'}"
    data-look="${lookOf(requirement)}" data-hash="${shortHash(hash)}"
    ${optional('level', level)}
    ${optional('former-hash', formerHash && shortHash(formerHash))}
    ${optional('was', formerIdsOf(site, requirement).join(' '))}
    ${optional('folder', permalinkFolder)}>`;
}

function clauseTag({ id, clauses, byClause }: JudgedRequirement, index: number, isFirst: boolean, isLast: boolean) {
  const state = clauses[index]?.state ?? 'unproven';
  // Where no clause is proven, underlining each would only make the text harder to read.
  const standsOut = state === 'failing' || (state === 'unproven' && clauses.some((other) => other.state !== state));
  const anchor = clauses.length > 1 ? clauseAnchor(id, index + 1) : undefined;
  return markup`<span class="upheld-clause${standsOut && ' upheld-underlined'}${isLast && ' upheld-marked'}"
    ${isFirst ? anchor && markup` id="${anchor}"` : optional('part-of', anchor)}
    ${optional('number', isFirst && byClause && clauses.length > 1 ? `#${index + 1}` : undefined)}
    data-clause="${state}" title="This clause is ${state}">`;
}

/** A report that is invalid may lack a requirement, which then shows as the plain text that it is. */
const unjudged = (slot: Slot) =>
  slot.slot === 'open' ? markup`<${slot.tag} id="${slot.requirement}">` : slot.slot === 'clause' && markup`<span>`;

const keyOf = ({ clause, requirement }: Extract<Slot, { slot: 'clause' }>) => `${clause} ${requirement}`;

/** A document's body with its slots filled. */
export function documentBody(page: SitePage, document: Document) {
  const slots = document.body.filter((segment) => typeof segment !== 'string');
  const clauseSlots = slots.filter((slot) => slot.slot === 'clause');
  const partsOfClause = groupBy(clauseSlots, keyOf);
  const phrases = new Set(
    slots.flatMap((slot) => (slot.slot === 'open' && slot.tag === 'span' ? slot.requirement : [])),
  );

  function fill(slot: Slot) {
    const requirement = page.site.requirements.get(slot.requirement);
    if (!requirement) return unjudged(slot);
    switch (slot.slot) {
      case 'open':
        return startTag(page, slot.tag, requirement);
      case 'header':
        return requirementHeader(page, document, requirement);
      case 'clause': {
        if (!isJudged(requirement)) return unjudged(slot);
        const parts = partsOfClause.get(keyOf(slot));
        return clauseTag(requirement, slot.clause, parts?.[0] === slot, parts?.at(-1) === slot);
      }
      case 'footer':
        return requirementFooter(page, requirement, phrases.has(requirement.id));
    }
  }
  return markup`${document.body.map((segment) => (typeof segment === 'string' ? { html: segment } : fill(segment)))}`;
}
